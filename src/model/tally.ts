import type { EndStatus, Try } from './run.ts';

/** What one transaction did, to be counted once it has committed. */
export interface Tally {
  ended: Record<EndStatus, number>;
  /** Occurrences. */
  missed: number;
  /** Of each scheduled run that was claimed for the first time. */
  latenessMs: number[];
  /** Those that succeeded or failed. */
  tries: Try[];
}
