import type { Id } from './ids.ts';

/** A row of the `job_type` table. A job type with no row has no limits. */
export interface JobType {
  login_id: Id;
  name: string;
  concurrency: number | null;
  rate_per_sec: number | null;
  paused: boolean;
  next_start_at: number | null;
}
