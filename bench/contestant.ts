import type { Created, Plan } from './plan.ts';

/** What a database holds before a round. */
export interface Stock {
  schedules: number;
  runs: number;
}

/** A scheduler under measurement. */
export interface Entry {
  /** Null if it has no call that creates a schedule. */
  arm(plan: Plan): Promise<Created | null>;
  /** Called once every request has arrived. Resolves when every outcome is recorded. */
  settled(): Promise<void>;
  /** How many successes it has on record. Not timed. */
  successes(): Promise<number>;
  /** Null if it keeps its schedules in PostgreSQL, whose memory is not counted. */
  residentMiB(): number | null;
  /** A running count of the transactions that wrote. */
  commits?(): Promise<number | null>;
  stop(): Promise<void>;
}

export interface Contestant {
  id: string;
  name: string;
  role: 'ours' | 'rival' | 'other';
  /** The scenarios that it can run, if not all. */
  only?: string[];
  /** Its schedules can fall due only on a whole minute. */
  wholeMinutes?: boolean;
  /** Creates a second, assumed until a round has measured it. */
  guessedRate: number;
  /** Only ours take a stock, and keep that database from round to round. */
  start(stock?: Stock): Promise<Entry>;
  /** Removes what it kept. */
  close?(): Promise<void>;
}
