import type { Id } from '../model/ids.ts';
import type { Run } from '../model/run.ts';
import { gatesOf, hasTiming, type Schedule } from '../model/schedule.ts';
import { endedAsAsked } from '../rules/chain.ts';
import { decideAtGates, gateTime, isOverdue } from '../rules/gates.ts';
import type { Session } from '../store/database.ts';
import { earliestUnfinished, latestRunTimes, type Moment, newestStatuses } from '../store/gates.ts';
import { schedulesById, upstreamOf } from '../store/schedules.ts';
import type { Ledger } from './ledger.ts';
import { walkLinks } from './links.ts';

/** Lets through, gives up on or leaves waiting each run in `ledger.atGates`. */
export async function checkGates(ledger: Ledger): Promise<void> {
  const { session, now } = ledger;
  const runs = [...ledger.atGates].filter((run) => run.stage === 'parent');
  ledger.atGates.clear();
  if (runs.length === 0) return;
  await ledger.flush();

  const chains = await readChains(session, [...new Set(runs.flatMap((run) => gatesOf(ledger.scheduleOf(run))))]);
  await ledger.loadCalendars([...chains.values()]);
  const asked = runs.flatMap((run) =>
    gatesOf(ledger.scheduleOf(run)).flatMap((id) => {
      const gate = chains.get(id);
      return gate ? { run, gate, head: headOf(gate, chains) } : [];
    }),
  );
  const latest = await latestRunTimes(
    session,
    asked.map(({ run, head }): Moment => [head.schedule_id, run.scheduled_for]),
  );
  const statuses = await newestStatuses(
    session,
    asked.map(
      ({ run, gate, head }, i): Moment => [gate.schedule_id, gateTime(ledger, head, latest[i] ?? null, run) ?? -1],
    ),
  );
  const shut = new Set<Run>();
  for (const [i, { run, gate }] of asked.entries()) {
    if (gate.paused || !endedAsAsked(ledger.scheduleOf(run), statuses[i] ?? null)) shut.add(run);
  }

  const upstream = new Map<Id, number | null>();
  for (const run of runs) {
    if (shut.has(run) && isOverdue(run, now) && !upstream.has(run.schedule_id)) {
      const levels = await walkLinks([run.schedule_id], (ids) => upstreamOf(session, ids));
      upstream.set(run.schedule_id, await earliestUnfinished(session, levels.flat(), false));
    }
    decideAtGates(ledger, run, !shut.has(run), upstream.get(run.schedule_id) ?? null);
  }
}

/** These schedules, and those up their chains as far as the first with a timing. */
async function readChains(session: Session, ids: Id[]): Promise<Map<Id | null, Schedule>> {
  const chains = new Map<Id | null, Schedule>();
  for (let level = ids; level.length > 0; ) {
    const schedules = await schedulesById(session, level);
    for (const schedule of schedules) chains.set(schedule.schedule_id, schedule);
    level = schedules
      .flatMap((schedule) => (hasTiming(schedule) ? [] : (schedule.run_after_schedule_id ?? [])))
      .filter((id) => !chains.has(id));
  }
  return chains;
}

function headOf(schedule: Schedule, chains: Map<Id | null, Schedule>): Schedule {
  const parent = hasTiming(schedule) ? undefined : chains.get(schedule.run_after_schedule_id);
  return parent ? headOf(parent, chains) : schedule;
}
