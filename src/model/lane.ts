import type { Id } from './ids.ts';
import type { Run } from './run.ts';

/** Runs that share a lane are held back by the same limits, so a lane that is full can be passed over whole. */
export interface Lane {
  login: Id;
  origin: string;
  jobType: string;
}

/** A run that waits only for room. */
export type Candidate = Pick<
  Run,
  'run_id' | 'schedule_id' | 'lane' | 'yields' | 'priority' | 'scheduled_for' | 'weight' | 'max_retries'
>;

/** Only the last part can hold a space. */
export function laneName(login: Id, origin: string, jobType: string): string {
  return `${login} ${origin} ${jobType}`;
}

export function readLane(name: string): Lane {
  const [login = '', origin = '', ...jobType] = name.split(' ');
  return { login, origin, jobType: jobType.join(' ') };
}

/** What a worker has on its hands, and so what more it can take. */
export interface Load {
  /** The total weight of the tries that it holds. */
  weight: number;
  /**
   * `held` counts its tries to an origin. `ahead` is how many it can take beyond the origin's limit, because the
   * origin is answering so fast that they will be sent within moments.
   */
  origins: ReadonlyMap<string, { held: number; ahead: number }>;
  /** Logins in the order in which they were last served, longest ago first. */
  served: readonly Id[];
}

/** An origin with this many requests in flight is busy. */
export const BUSY_REQUESTS = 4;

/** The weight that busy origins may use. The last quarter is kept for the others, so hung ones cannot fill it. */
export function busyLimit(concurrency: number): number {
  return concurrency - Math.floor(concurrency / 4);
}
