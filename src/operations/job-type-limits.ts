import type { Id } from '../model/ids.ts';
import type { JobType } from '../model/job-type.ts';
import { readLane } from '../model/lane.ts';
import type { Run } from '../model/run.ts';
import { type Allowance, allowanceKey } from '../rules/admission.ts';
import { allowanceOf, spendStarts } from '../rules/job-type.ts';
import { jobTypesByKey, runningWeights, saveNextStart } from '../store/job-types.ts';
import type { Ledger } from './ledger.ts';

const CLOSED: Allowance = { concurrency: 0, weight: 0, starts: 0 };
const CONTENDED_MS = 10;

/** The limits of the job types that runs are waiting in. Their rows stay locked, so replicas claim one at a time. */
export class LockedJobTypes {
  readonly allowances = new Map<string, Allowance>();
  private locked: JobType[] = [];

  private constructor(private readonly ledger: Ledger) {}

  static async lock(ledger: Ledger, lanes: ReadonlySet<string>): Promise<LockedJobTypes> {
    const { session, now } = ledger;
    const limits = new LockedJobTypes(ledger);
    const keys = [...lanes].map(readLane).map(({ login, jobType }): [Id, string] => [login, jobType]);
    const types = await jobTypesByKey(session, keys);
    if (types.length === 0) return limits;

    for (const type of types) limits.allowances.set(allowanceKey(type.login_id, type.name), CLOSED);
    limits.locked = await jobTypesByKey(session, keys, 'skip');
    await ledger.flush();
    const weights = await runningWeights(session, limits.locked);
    for (const [i, type] of limits.locked.entries()) {
      limits.allowances.set(allowanceKey(type.login_id, type.name), allowanceOf(type, weights[i] ?? 0, now));
    }
    return limits;
  }

  /** Counts these starts against the rates, and says when a limit next lets something through by itself. */
  async spend(started: Run[]): Promise<number> {
    const { session, now } = this.ledger;
    let retryAt = this.locked.length < this.allowances.size ? now + CONTENDED_MS : Infinity;
    for (const type of this.locked) {
      if (type.rate_per_sec === null) continue;
      const starts = started.filter((run) => run.created_by === type.login_id && run.job_type === type.name).length;
      const before = type.next_start_at;
      spendStarts(type, starts, now);
      const next = type.next_start_at ?? now;
      if (starts > 0 || next < (before ?? 0)) await saveNextStart(session, type);
      if (next > now) retryAt = Math.min(retryAt, Math.ceil(next));
    }
    return retryAt;
  }
}
