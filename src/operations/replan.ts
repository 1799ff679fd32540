import type { Id } from '../model/ids.ts';
import { followZoneRules } from '../rules/replan.ts';
import { type CalendarHead, markReplanned, replanningCalendar, schedulesOnCalendar } from '../store/calendars.ts';
import { endOfSlice, plannedSchedules } from '../store/schedules.ts';
import { readSetting, writeSetting } from '../store/settings.ts';
import type { Context } from './context.ts';
import { transact } from './transact.ts';

const SLICE = 500;

/** Makes some of a calendar's schedules follow its last change. Says whether there may be more. */
export function followCalendarSlice(ctx: Context, calendar: CalendarHead): Promise<boolean> {
  return transact(ctx, async (ledger) => {
    const ids = await schedulesOnCalendar(ledger.session, calendar, calendar.revision, SLICE);
    // The ledger brings up to date every schedule that it locks.
    await ledger.lockSchedules(ids, 'wait');
    if (ids.length < SLICE) await markReplanned(ledger.session, calendar);
    return ids.length === SLICE;
  });
}

/** Goes on with a change whose own request did not finish it. Says whether there was one. */
export async function finishCalendarChange(ctx: Context): Promise<boolean> {
  const calendar = await ctx.db.read(replanningCalendar);
  if (calendar) await followCalendarSlice(ctx, calendar);
  return calendar !== undefined;
}

/**
 * If the stored next runs were worked out under other zone rules than `version`, corrects the slice of them after
 * `after`. Returns where to go on, or null when all follow these rules.
 */
export function followZoneRulesSlice(ctx: Context, version: string, after: Id): Promise<Id | null> {
  return transact(ctx, async (ledger) => {
    const { session } = ledger;
    if ((await readSetting(session, 'zone_rules')) === version) return null;
    const last = await endOfSlice(session, after, SLICE);
    if (last === null) await writeSetting(session, 'zone_rules', version);
    else await ledger.lockSchedules(await plannedSchedules(session, after, last), 'wait');
    for (const schedule of ledger.schedules.values()) followZoneRules(ledger, schedule);
    return last;
  });
}
