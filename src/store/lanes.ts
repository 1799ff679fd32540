import { sql } from 'drizzle-orm';
import type { Candidate } from '../model/lane.ts';
import type { Session } from './database.ts';
import { numberOrNull, select, selectTexts, shapeOf } from './rows.ts';
import { run } from './tables.ts';

const { run_id, schedule_id, lane, yields, priority, scheduled_for, weight, max_retries } = run;
const CANDIDATE = shapeOf({ run_id, schedule_id, lane, yields, priority, scheduled_for, weight, max_retries });

/** The lanes after `after` in which runs wait for room: one index probe each, however many runs they hold. */
export function waitingLanes(session: Session, after: string, limit: number): Promise<string[]> {
  return selectTexts(
    session,
    sql`with recursive found(lane, number) as (
        select min(lane), 1 from run where lane > ${after}
        union all
        select (select min(lane) from run where run.lane > found.lane), number + 1 from found
        where found.lane is not null and number < ${limit})
      select lane from found where lane is not null`,
  );
}

/** The first `depth` runs of each lane. */
export function laneHeads(session: Session, lanes: string[], depth: number): Promise<Candidate[]> {
  const wanted = session.rowsOf(
    [lane],
    lanes.map((name) => [name]),
  );
  return select(
    session,
    CANDIDATE,
    sql`from ${session.eachOf(
      sql`(select lane as name from ${wanted} listed) wanted`,
      run_id,
      sql`select run_id from run where lane = wanted.name
        order by yields, priority desc, scheduled_for, run_id limit ${depth}`,
    )}`,
  );
}

/** How many runs the lanes hold, and the earliest `scheduled_for` of those that do not yield. It reads one index. */
export async function measureLanes(session: Session): Promise<{ runs: number; oldest: number | null }> {
  const [row = []] = await session.query(sql`select count(*), min(case when yields = false then scheduled_for end)
    from run ${session.using('run_lane')} where lane is not null`);
  return { runs: Number(row[0]), oldest: numberOrNull(row[1]) };
}
