import type { Outcome } from '../model/delivery.ts';
import type { Context } from '../operations/context.ts';
import { recordOutcomes } from '../operations/record-outcomes.ts';
import { Loop } from './loop.ts';

const BATCH = 1000;
/** In a burst, how long outcomes are gathered so that they share a commit. */
const GATHER_MS = 20;

/** Keeps outcomes until they are on disk, through any outage. */
export class Recorder {
  readonly unrecorded: Outcome[] = [];
  readonly loop: Loop;

  constructor(ctx: Context, onRecorded: () => void) {
    this.loop = new Loop(ctx, 'recorder', async () => {
      const batch = this.unrecorded.slice(0, BATCH);
      if (batch.length === 0) return Infinity;
      await recordOutcomes(ctx, batch);
      this.unrecorded.splice(0, batch.length);
      onRecorded();
      return batch.length === BATCH ? 0 : Infinity;
    });
  }

  /** `moreToCome` promises another call within moments. */
  add(outcome: Outcome, moreToCome = false): void {
    const count = this.unrecorded.push(outcome);
    this.loop.wake(moreToCome && count < BATCH / 2 ? GATHER_MS : 0);
  }
}
