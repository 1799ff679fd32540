import type { Id } from '../model/ids.ts';
import type { Caller } from '../model/login.ts';
import { Problem } from '../model/problem.ts';
import { deleteLeftRuns } from '../store/retention.ts';
import { deleteSchedules, identitiesById } from '../store/schedules.ts';
import { checkIfMatch, identifySchedule, lockSchedule } from './access.ts';
import type { Context } from './context.ts';
import type { Ledger } from './ledger.ts';
import { downstreamOf, walkLinks } from './links.ts';
import { deleteHistorySlice } from './retention.ts';
import { transact } from './transact.ts';

const FIRST_RUNS = 1000;
const NAMED_IN_REFUSAL = 20;

/** A long history goes in slices, before the answer. After a crash, retention finishes that. */
export async function deleteSchedule(
  ctx: Context,
  caller: Caller,
  ref: string,
  { cascade, ifMatch }: { cascade: boolean; ifMatch: string | null },
): Promise<void> {
  let more = await transact(ctx, async (ledger) => {
    const { session } = ledger;
    const { created_by } = await identifySchedule(session, caller, ref);
    await ledger.lockLogins([created_by]);
    const schedule = await lockSchedule(ledger, caller, ref);
    checkIfMatch(ifMatch, schedule);
    const levels = await walkLinks([schedule.schedule_id], (ids) => downstreamOf(session, ids));
    if (levels[0] && !cascade) throw await inUse(ledger, levels[0]);
    const ids = [schedule.schedule_id, ...levels.flat()];
    await deleteSchedules(session, ids);
    for (const id of ids) ledger.withdrawn.add(id);
    return deleteLeftRuns(session, FIRST_RUNS);
  });
  // The schedule is gone whatever happens now, so a failure here must not say otherwise.
  while (more) more = await deleteHistorySlice(ctx).catch(() => false);
}

async function inUse(ledger: Ledger, dependents: Id[]): Promise<Problem> {
  const named = await identitiesById(ledger.session, dependents.slice(0, NAMED_IN_REFUSAL));
  const list = named.map(({ schedule_id, name }) => (name ? `${JSON.stringify(name)} (${schedule_id})` : schedule_id));
  if (dependents.length > named.length) list.push(`and ${dependents.length - named.length} more`);
  return new Problem(
    409,
    'schedule_in_use',
    `Other schedules run after this one or wait for it: ${list.join(', ')}. Change them first, or add ?cascade=true to delete them too.`,
  );
}
