import { type SQL, sql } from 'drizzle-orm';
import type { Id } from '../model/ids.ts';
import type { Run, RunStatus } from '../model/run.ts';
import type { Session } from './database.ts';
import { OPEN_STAGES } from './open-runs.ts';
import { numberOrNull, select } from './rows.ts';
import { WHOLE_RUN } from './runs.ts';
import { run } from './tables.ts';

export type Moment = [scheduleId: Id, time: number];

const MOMENT = [run.schedule_id, run.scheduled_for];

/** For each moment, the latest time at or before it that its schedule has a run for. */
export function latestRunTimes(session: Session, moments: Moment[]): Promise<(number | null)[]> {
  return answerEach(
    session,
    moments,
    sql`select max(scheduled_for) from run ${session.using('run_history')}
      where run.schedule_id = asked.schedule_id and run.scheduled_for <= asked.scheduled_for`,
    numberOrNull,
  );
}

/** For each moment, the status of its schedule's newest run for exactly that time. */
export function newestStatuses(session: Session, moments: Moment[]): Promise<(RunStatus | null)[]> {
  return answerEach(
    session,
    moments,
    sql`select status from run ${session.using('run_history')}
      where run.schedule_id = asked.schedule_id and run.scheduled_for = asked.scheduled_for
      order by run_id desc limit 1`,
    (status) => status as RunStatus | null,
  );
}

async function answerEach<Answer>(
  session: Session,
  moments: Moment[],
  question: SQL,
  read: (value: unknown) => Answer,
): Promise<Answer[]> {
  const rows = await session.query(
    sql`select schedule_id, scheduled_for, (${question}) from ${session.rowsOf(MOMENT, moments)} asked`,
  );
  const answers = new Map(rows.map(([id, time, answer]) => [`${id},${time}`, answer]));
  return moments.map((moment) => read(answers.get(moment.join())));
}

/** The earliest time that any of these schedules has an unfinished run for, with or without held retries. */
export async function earliestUnfinished(session: Session, ids: Id[], held: boolean): Promise<number | null> {
  const [row] = await session.query(sql`select min(scheduled_for) from run ${session.using('run_open')}
    where stage is not null and stage in ${OPEN_STAGES} ${held ? undefined : sql`and stage <> 'held'`}
    and ${session.oneOf(run.schedule_id, ids)}`);
  return numberOrNull(row?.[0]);
}

/** For each moment, the first `depth` runs of its schedule that wait at a gate, from that time on. */
export function runsAtGates(session: Session, moments: Moment[], depth: number): Promise<Run[]> {
  return select(
    session,
    WHOLE_RUN,
    sql`from ${session.eachOf(
      sql`(select schedule_id as id, scheduled_for as since from ${session.rowsOf(MOMENT, moments)} listed) asked`,
      run.run_id,
      sql`select run_id from run ${session.using('run_gate')}
        where stage = 'parent' and schedule_id = asked.id and scheduled_for >= asked.since
        order by scheduled_for limit ${depth}`,
    )} order by run_id`,
  );
}
