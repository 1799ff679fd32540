import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { startPostgres } from '../support/postgres.ts';
import { type Random, seeded } from './random.ts';
import { type Arrival, Receiver } from './receiver.ts';
import { Replica } from './replica.ts';
import { FAR_OFF, Writer } from './writer.ts';

export interface Size {
  schedules: number;
  kills: number;
  /** How many replicas suffer a fault together. Sharing is always shown with three. */
  replicas: number;
  /** Below `schedules`, so that each second's runs are more than one replica has room for. */
  targetConcurrency: number;
  sharingMs: number;
}

export interface Scenario {
  name: string;
  database: 'sqlite' | 'postgres';
  /** Causes the faults, and leaves at least one replica serving. The audit follows. */
  run(rig: Rig): Promise<void>;
  /** Whether a request may arrive twice. */
  mayRepeat: boolean;
}

/** One scenario's database, replicas, receiver and load. */
export class Rig {
  readonly replicas: Replica[] = [];
  readonly receiver: Receiver;
  readonly writer: Writer;
  readonly random: Random;
  readonly figures: string[] = [];
  /** Each schedule's first occurrence, by its id. */
  readonly firstOccurrences = new Map<string, number>();
  readonly signal: AbortSignal;
  postgres: Awaited<ReturnType<typeof startPostgres>> | null = null;
  private readonly folder = mkdtempSync(join(tmpdir(), 'belfry-chaos-'));
  private readonly failure = new AbortController();

  constructor(
    private readonly main: string,
    public size: Size,
    seed: string,
    limit: AbortSignal,
  ) {
    this.signal = AbortSignal.any([limit, this.failure.signal]);
    this.random = seeded(`${seed} faults`);
    this.receiver = new Receiver(seeded(`${seed} answers`));
    this.writer = new Writer(() => this.serving, seeded(`${seed} writes`));
  }

  get serving() {
    return this.replicas.filter((replica) => replica.serving);
  }

  async open(database: Scenario['database']) {
    await this.receiver.start();
    if (database === 'postgres') this.postgres = await startPostgres();
  }

  async close() {
    await Promise.all([this.writer.stop(), ...this.replicas.map((replica) => replica.end('SIGKILL'))]);
    this.receiver.stop();
    rmSync(this.folder, { recursive: true, force: true });
    await this.postgres?.stop();
  }

  spawn() {
    const replica = new Replica(this.main, {
      BELFRY_TARGET_CONCURRENCY: String(this.size.targetConcurrency),
      ...(this.postgres ? { BELFRY_DATABASE_URL: this.postgres.url } : { BELFRY_DATA_DIR: this.folder }),
    });
    this.replicas.push(replica);
    void replica.ended.then((status) => {
      if (!replica.dismissed) this.failure.abort(new Error(`A replica ended by itself, with ${status}`));
    });
    return replica;
  }

  /** Starts them all at the same moment. */
  async start(count = 1) {
    const started = Array.from({ length: count }, () => this.spawn());
    await this.until('the replicas listen', 60_000, () => started.every((replica) => replica.serving));
    return started;
  }

  /** Creates the schedules that fire every second, and starts the stream of writes. */
  async load() {
    const webhook = { url: this.receiver.url };
    const create = async (name: string, fields: object, replica: Replica) => {
      const body = { name, webhook, overlap: 'allow', backoff: { initial_secs: 1 }, ...fields };
      const { status, json } = await replica.call('POST', '/v1/schedules', body);
      assert.equal(status, 201, json.detail);
      return json;
    };
    const { serving } = this;
    await create('on-request', FAR_OFF, serving[0]);
    await Promise.all(
      Array.from({ length: this.size.schedules }, async (_, n) => {
        const made = await create(`each-second-${n}`, { cron: '* * * * * *' }, serving[n % serving.length]);
        this.firstOccurrences.set(made.schedule_id, Math.floor(Date.parse(made.created_at) / 1000) * 1000 + 1000);
      }),
    );
    this.writer.start('on-request');
    await this.until('requests arrive', 30_000, () => this.receiver.arrivals.length >= this.size.schedules);
  }

  /** Leaves the next request from this replica unanswered, so that a fault is sure to find one in flight. */
  async holdRequestFrom(replica: Replica) {
    let held: Arrival | undefined;
    this.receiver.holds = (arrival) => {
      if (arrival.workerId === replica.workerId) held ??= arrival;
      return arrival === held;
    };
    return await this.until('the replica sends a request', 30_000, () => held);
  }

  async sleep(ms: number) {
    await delay(Math.max(ms, 0), null, { signal: this.signal }).catch(() => this.signal.throwIfAborted());
  }

  async until<Found>(what: string, limitMs: number, look: () => Found | Promise<Found>, everyMs = 25) {
    const deadline = Date.now() + limitMs;
    for (;;) {
      const found = await look();
      if (found) return found;
      assert.ok(Date.now() < deadline, `Waited ${seconds(limitMs)} in vain until ${what}`);
      await this.sleep(everyMs);
    }
  }
}

export const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
