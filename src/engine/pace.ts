import type { Load } from '../model/lane.ts';
import type { Settings } from '../model/settings.ts';

const FULL_BATCH = 500;
const LEAST_BATCH = 50;
/** The longest that firing waits for delivery to catch up: while a target is answering fast, and before it has. */
const STREAMING_HOLD_MS = 100;
const FIRST_HOLD_MS = 20;

/**
 * Decides how much of a burst each tick fires. A run that is claimed by the commit that makes it costs a third less than
 * one that first waits for room, so while delivery keeps up, firing follows it.
 */
export class Pace {
  private holdUntil = -Infinity;
  private streaming = false;

  constructor(private readonly settings: Settings) {}

  /** `backlog` is whether runs were waiting for room at the last tick. */
  batch(load: Load, backlog: boolean, now: number): number {
    const { concurrency, targetConcurrency } = this.settings;
    let room = 0;
    this.streaming = false;
    for (const { held, ahead } of load.origins.values()) {
      this.streaming ||= ahead > 0;
      if (ahead > 0) room += Math.max(0, targetConcurrency + ahead - held);
    }
    if (backlog && now < this.holdUntil) return 0;
    if (!this.streaming) return FULL_BATCH;
    return Math.max(LEAST_BATCH, Math.min(FULL_BATCH, room, Math.floor(concurrency * 0.75) - load.weight));
  }

  /** How long to wait before firing more of a burst, unless room is freed sooner. */
  pause(batch: number, leftWaiting: boolean, now: number): number {
    if (batch > 0 && leftWaiting) this.holdUntil = now + (this.streaming ? STREAMING_HOLD_MS : FIRST_HOLD_MS);
    if (batch === 0 || leftWaiting) return Math.max(0, this.holdUntil - now);
    return this.streaming ? FIRST_HOLD_MS : 0;
  }
}
