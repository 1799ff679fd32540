import { LRUCache } from 'lru-cache';
import { type CompiledCalendar, calendarKey, compileStored } from '../model/calendar.ts';
import type { Id } from '../model/ids.ts';
import type { Schedule } from '../model/schedule.ts';
import { calendarByName, calendarHeads } from '../store/calendars.ts';
import type { Session } from '../store/database.ts';

/** By digest. */
const compiled = new LRUCache<string, CompiledCalendar>({ max: 500 });

/** Adds to `into` the calendars of these schedules that it lacks. One that does not exist is left out. */
export async function loadCalendars(
  session: Session,
  schedules: readonly Pick<Schedule, 'created_by' | 'calendar'>[],
  into = new Map<string, CompiledCalendar>(),
): Promise<Map<string, CompiledCalendar>> {
  const wanted = new Map<string, [Id, string]>();
  for (const { created_by, calendar } of schedules) {
    if (calendar === null || into.has(calendarKey(created_by, calendar))) continue;
    wanted.set(calendarKey(created_by, calendar), [created_by, calendar]);
  }
  for (const head of wanted.size > 0 ? await calendarHeads(session, [...wanted.values()]) : []) {
    let calendar = compiled.get(head.digest);
    if (!calendar) {
      const stored = await calendarByName(session, head.login_id, head.name);
      if (!stored) continue;
      calendar = compileStored(stored);
      compiled.set(stored.digest, calendar);
    }
    into.set(calendarKey(head.login_id, head.name), calendar);
  }
  return into;
}
