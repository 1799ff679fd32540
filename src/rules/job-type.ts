import type { JobType } from '../model/job-type.ts';
import type { Allowance } from './admission.ts';

/** Starts that fell due this recently are still allowed, so that the time between passes does not lower the rate. */
const SLACK_MS = 20;

/** When the rate allows the next start. A clock that went back cannot put that more than one gap ahead. */
function nextStart(type: JobType, gapMs: number, now: number): number {
  const due = Math.min(type.next_start_at ?? now, now + gapMs);
  return due < now - SLACK_MS ? now : due;
}

export function allowanceOf(type: JobType, runningWeight: number, now: number): Allowance {
  const concurrency = type.concurrency ?? Infinity;
  let starts = type.paused ? 0 : Infinity;
  if (!type.paused && type.rate_per_sec !== null) {
    const gapMs = 1000 / type.rate_per_sec;
    starts = Math.max(0, Math.floor((now - nextStart(type, gapMs, now)) / gapMs) + 1);
  }
  return { concurrency, weight: concurrency - runningWeight, starts };
}

/** Spends `starts` of the job type's rate. */
export function spendStarts(type: JobType, starts: number, now: number): void {
  if (type.rate_per_sec === null) return;
  const gapMs = 1000 / type.rate_per_sec;
  type.next_start_at = nextStart(type, gapMs, now) + starts * gapMs;
}
