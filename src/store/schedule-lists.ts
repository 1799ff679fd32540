import { and, sql } from 'drizzle-orm';
import type { Id } from '../model/ids.ts';
import type { EndStatus } from '../model/run.ts';
import type { Schedule, ScheduleState } from '../model/schedule.ts';
import type { Session } from './database.ts';
import { narrowest, type Path } from './narrowest.ts';
import { select } from './rows.ts';
import { digestOf, WHOLE_SCHEDULE } from './schedules.ts';
import { schedule } from './tables.ts';

export interface ScheduleQuery {
  state?: ScheduleState;
  last_status?: EndStatus;
  labels?: [key: string, value: string][];
  job_type?: string;
  created_by?: Id;
  run_after_schedule_id?: Id;
  q?: string;
}

const INDEXES = {
  run_after_schedule_id: 'schedule_run_after',
  created_by: 'schedule_created_by',
  job_type: 'schedule_job_type',
  last_status: 'schedule_last_status',
  state: 'schedule_state',
} as const;

/** Any other value of these is also indexed under its owner. */
const USUAL = { state: 'active', last_status: 'succeeded' } as const;

/** Oldest first, from the one after `after`. */
export async function findSchedules(
  session: Session,
  query: ScheduleQuery,
  after: Id,
  limit: number,
): Promise<Schedule[]> {
  const paths: (Path & { digest?: string })[] = [];
  for (const [field, usual] of Object.entries(USUAL) as [keyof typeof USUAL, string][]) {
    if (query.created_by === undefined || (query[field] ?? usual) === usual) continue;
    const filter = sql`created_by = ${query.created_by} and ${schedule[field]} = ${query[field]} and ${sql.raw(`${field} <> '${usual}'`)}`;
    paths.push({ table: sql`schedule ${session.using(`schedule_owner_${field}`)}`, filter });
  }
  for (const [field, index] of Object.entries(INDEXES) as [keyof typeof INDEXES, string][]) {
    if (query[field] === undefined) continue;
    paths.push({ table: sql`schedule ${session.using(index)}`, filter: sql`${schedule[field]} = ${query[field]}` });
  }
  for (const digest of (query.labels ?? []).map(digestOf)) {
    paths.push({ table: sql`schedule_label`, filter: sql`digest = ${digest}`, digest });
  }
  const path =
    paths.length > 1
      ? (await narrowest(session, paths, 'schedule_id', sql`schedule_id > ${after}`, 'asc')).path
      : paths[0];

  const id = path?.digest ? sql`labelled.schedule_id` : sql`schedule.schedule_id`;
  const source = path?.digest
    ? sql`schedule_label labelled cross join schedule ${session.using(null)}`
    : (path?.table ?? sql`schedule`);
  const terms = paths.map((each) => {
    if (!each.digest) return each.filter;
    return each === path
      ? sql`${each.filter} and schedule.schedule_id = ${id}`
      : sql`exists (select 1 from schedule_label where ${each.filter} and schedule_id = ${id})`;
  });
  if (query.q !== undefined) {
    terms.push(sql`lower(name) like lower(${`%${query.q.replace(/[!%_]/g, '!$&')}%`}) escape '!'`);
  }
  return select(
    session,
    WHOLE_SCHEDULE,
    sql`from schedule where schedule_id in (
      select ${id} from ${source} where ${and(sql`${id} > ${after}`, ...terms)} order by ${id} limit ${limit})
    order by schedule_id`,
  );
}
