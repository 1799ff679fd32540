import { and, getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { ParentRun } from '../model/delivery.ts';
import type { Id } from '../model/ids.ts';
import type { Run, RunStatus } from '../model/run.ts';
import type { Session } from './database.ts';
import { type Shape, select, selectTexts, shapeOf } from './rows.ts';
import { run } from './tables.ts';

export const WHOLE_RUN: Shape<Run> = shapeOf(getTableColumns(run));
const PARENT = shapeOf({ run_id: run.run_id, schedule_id: run.schedule_id, status: run.status, result: run.result });

export function runsById(session: Session, ids: readonly Id[]): Promise<Run[]> {
  return select(session, WHOLE_RUN, sql`from run where ${session.oneOf(run.run_id, ids)} order by run_id`);
}

export async function parentsById(session: Session, ids: readonly Id[]): Promise<Map<Id | null, ParentRun>> {
  if (ids.length === 0) return new Map();
  const rows = await select(session, PARENT, sql`from run where ${session.oneOf(run.run_id, ids)}`);
  // Only a run that has ended has children.
  return new Map((rows as ParentRun[]).map((row) => [row.run_id, row]));
}

export interface RunQuery {
  created_by?: Id;
  schedule_id?: Id;
  status?: RunStatus;
  job_type?: string;
  root_run_id?: Id;
  since?: number;
  until?: number;
}

export type RunPosition = Pick<Run, 'scheduled_for' | 'run_id'>;

/** Spelled out so that both planners see that a partial index applies. */
const STATUS_TERMS: Record<RunStatus, SQL> = {
  running: sql`stage in ('request', 'callback') and stage is not null`,
  succeeded: sql`status = 'succeeded'`,
  pending: uncommon('pending'),
  failed: uncommon('failed'),
  skipped: uncommon('skipped'),
  cancelled: uncommon('cancelled'),
};

function uncommon(status: RunStatus): SQL {
  return sql.raw(`status = '${status}' and status <> 'running' and status <> 'succeeded'`);
}

function termsOf(query: RunQuery): SQL[] {
  const terms: SQL[] = [sql`true`];
  for (const field of ['created_by', 'schedule_id', 'job_type'] as const) {
    if (query[field] !== undefined) terms.push(sql`${run[field]} = ${query[field]}`);
  }
  if (query.status) terms.push(STATUS_TERMS[query.status]);
  if (query.root_run_id) terms.push(sql`(root_run_id = ${query.root_run_id} or run_id = ${query.root_run_id})`);
  if (query.since !== undefined) terms.push(sql`scheduled_for >= ${query.since}`);
  if (query.until !== undefined) terms.push(sql`scheduled_for <= ${query.until}`);
  return terms;
}

/** The index that is likely to pass over the fewest runs. */
function indexFor(query: RunQuery, byTime: boolean): string | null {
  if (query.root_run_id !== undefined) return null;
  if (query.schedule_id !== undefined) return 'run_history';
  if (query.status === 'running') return 'run_open';
  if (byTime) return 'run_time';
  if (query.status !== undefined && query.status !== 'succeeded') return 'run_status';
  return query.job_type !== undefined ? 'run_job_type' : query.created_by !== undefined ? 'run_owner' : null;
}

/**
 * Newest first, from the one after `after`. Over a range of time, newest means by `scheduled_for`, so that a page
 * costs the same however wide the range is.
 */
export function findRuns(session: Session, query: RunQuery, after: RunPosition | null, limit: number): Promise<Run[]> {
  const byTime = query.since !== undefined || query.until !== undefined;
  const order = byTime ? sql`scheduled_for desc, run_id desc` : sql`run_id desc`;
  const terms = termsOf(query);
  if (after) {
    terms.push(
      byTime ? sql`(scheduled_for, run_id) < (${after.scheduled_for}, ${after.run_id})` : sql`run_id < ${after.run_id}`,
    );
  }
  const index = indexFor(query, byTime);
  return select(
    session,
    WHOLE_RUN,
    sql`from run where run_id in (
      select run_id from run ${index ? session.using(index) : undefined}
      where ${and(...terms)} order by ${order} limit ${limit}) order by ${order}`,
  );
}

function unreplayed(session: Session, query: RunQuery, before: Id): SQL {
  const index = query.schedule_id === undefined ? 'run_status' : 'run_history';
  return sql`from run ${session.using(index)} where ${and(...termsOf({ ...query, status: 'failed' }))} and run_id < ${before}
    and not exists (select 1 from run replay where replay.replay_of = run.run_id)`;
}

/** Oldest first: the failed runs that match, between two ids, and have no replay. */
export function unreplayedRuns(
  session: Session,
  query: RunQuery,
  after: Id,
  before: Id,
  limit: number,
): Promise<Run[]> {
  return select(
    session,
    WHOLE_RUN,
    sql`${unreplayed(session, query, before)} and run_id > ${after} order by run_id limit ${limit}`,
  );
}

export async function countUnreplayed(session: Session, query: RunQuery, before: Id): Promise<number> {
  return Number((await session.query(sql`select count(*) ${unreplayed(session, query, before)}`))[0]?.[0]);
}

export function replayedAmong(session: Session, ids: Id[]): Promise<Id[]> {
  return selectTexts(
    session,
    sql`select replay_of from run where replay_of is not null and ${session.oneOf(run.replay_of, ids)}`,
  );
}
