import { getTableColumns, sql } from 'drizzle-orm';
import type { Run } from '../../src/model/run.ts';
import type { Schedule } from '../../src/model/schedule.ts';
import type { Database } from '../../src/store/database.ts';
import { select, shapeOf } from '../../src/store/rows.ts';
import * as tables from '../../src/store/tables.ts';

const SCHEDULE = shapeOf(getTableColumns(tables.schedule));
const RUN = shapeOf(getTableColumns(tables.run));

/** What the database holds between two transactions. */
export class Snapshot {
  readonly schedules: Map<string | null, Schedule>;
  readonly runs: Map<string | null, Run>;

  constructor(
    schedules: Schedule[] = [],
    runs: Run[] = [],
    readonly leases = new Set<string | null>(),
  ) {
    this.schedules = new Map(schedules.map((schedule) => [schedule.schedule_id, schedule]));
    this.runs = new Map(runs.map((run) => [run.run_id, run]));
  }

  static take(db: Database) {
    return db.read(async (session) => {
      const leases = await session.query(sql`select worker_id from worker where worker_id is not null`);
      return new Snapshot(
        await select(session, SCHEDULE, sql`from schedule order by schedule_id`),
        await select(session, RUN, sql`from run order by run_id`),
        new Set(leases.map(([id]) => String(id))),
      );
    });
  }

  /** In the order of their ids. */
  runsOf({ schedule_id }: { schedule_id: string }) {
    return [...this.runs.values()].filter((run) => run.schedule_id === schedule_id);
  }

  scheduleOf(run: Run) {
    return this.schedules.get(run.schedule_id) as Schedule;
  }

  /** How many more runs `max_runs` allows. */
  runsLeft(schedule: Schedule) {
    return (schedule.policy.max_runs ?? Infinity) - this.runsOf(schedule).filter(counts).length;
  }
}

export const isOpen = (run: Run) => run.status === 'pending' || run.status === 'running';
export const isRequested = (run: Run) => run.trigger !== 'schedule' && run.trigger !== 'chain';
export const isTimed = (schedule: Schedule) => schedule.cron !== null || schedule.interval_type !== null;
export const isUnderWay = (run?: Run) =>
  run?.status === 'running' || run?.stage === 'retry' || run?.stage === 'capacity';
export const counts = (run: Run) => !isRequested(run) && (isOpen(run) || run.started_at !== null);
