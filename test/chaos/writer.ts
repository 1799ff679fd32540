import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { Random } from './random.ts';
import type { Replica } from './replica.ts';

const STREAMS = 3;

/** A timing that does not come due while a scenario lasts. */
export const FAR_OFF = { interval_type: 'minutes', interval: 100_000 };

/** Creates, edits, deletes and requests runs all through the faults, and remembers what it was promised. */
export class Writer {
  acknowledged = 0;
  readonly requestedRuns: string[] = [];
  /** The notes that each schedule may have, null standing for no schedule. A write with no answer allows both. */
  private readonly allowed = new Map<string, (string | null)[]>();
  private readonly wrongAnswers: string[] = [];
  private streams: Promise<void>[] = [];
  private stopped = false;

  constructor(
    private readonly serving: () => Replica[],
    private readonly random: Random,
  ) {}

  start(scheduleToRun: string) {
    this.streams = Array.from({ length: STREAMS }, async () => {
      while (!this.stopped) {
        const name = `written-${this.allowed.size}`;
        this.allowed.set(name, [null]);
        let stored = await this.change(name, 'PUT', 'created');
        if (stored && this.random(1) < 0.5) stored = await this.change(name, 'PATCH', 'edited');
        if (stored && this.random(1) < 0.3) await this.change(name, 'DELETE', null);
        const run = await this.write('POST', `/v1/schedules/${scheduleToRun}/run`, {});
        if (run) this.requestedRuns.push(run.json.run_id);
      }
    });
  }

  async stop() {
    this.stopped = true;
    await Promise.all(this.streams);
  }

  async verify(replica: Replica) {
    assert.deepEqual(this.wrongAnswers.slice(0, 5), [], 'A write was answered with neither 2xx nor 503');
    assert.ok(this.acknowledged > 0, 'No write was acknowledged');
    const stored = new Map((await replica.list('/v1/schedules')).map(({ name, notes }) => [name, notes]));
    for (const [name, allowed] of this.allowed) {
      const notes = stored.get(name) ?? null;
      assert.ok(allowed.includes(notes), `An acknowledged write to ${name} was lost: found ${notes}, not ${allowed}`);
    }
  }

  private async change(name: string, method: string, notes: string | null) {
    const body = notes === null ? undefined : { ...FAR_OFF, notes };
    const answer = await this.write(method, `/v1/schedules/${name}`, body);
    this.allowed.set(name, answer ? [notes] : [...this.allowed.get(name), notes]);
    return answer !== null;
  }

  /** Null unless it was acknowledged. */
  private async write(method: string, path: string, body: unknown) {
    await delay(this.random(200));
    const replicas = this.serving();
    const replica = replicas[Math.floor(this.random(replicas.length))];
    const answer = await replica?.call(method, path, body).catch(() => null);
    if (!answer || answer.status === 503) return null;
    if (answer.status >= 300) {
      this.wrongAnswers.push(`${method} ${path}: ${answer.status} ${answer.json?.detail}`);
      return null;
    }
    this.acknowledged++;
    return answer;
  }
}
