import { setTimeout as delay, setImmediate as turn } from 'node:timers/promises';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished } from 'vitest';
import { readConfig } from '../../src/config.ts';
import { createLog } from '../../src/log.ts';
import { type Server, startServer } from '../../src/server.ts';
import { FakeClock } from './clock.ts';
import { createTestDatabase, DIALECT } from './database.ts';
import { startReceiver } from './receiver.ts';

export const ADMIN_KEY = 'an-admin-key-for-the-tests-only';
/** A Monday. */
export const START = '2027-01-04T08:00:00.000Z';

export interface RequestOptions {
  /** Null sends none. The default is the admin's. */
  key?: string | null;
  headers?: Record<string, string>;
  /** Which replica to ask. */
  replica?: number;
}

export type Belfry = Awaited<ReturnType<typeof startBelfry>>;

/**
 * A real server on a real database and socket, with a fake clock and a loopback receiver, all ended with the test.
 * The zone is UTC, the floor one second and backoff's random part zero, unless `env` says otherwise.
 */
export async function startBelfry({ at = START, env = {} as Record<string, string | undefined>, replicas = 1 } = {}) {
  const database = await createTestDatabase();
  const clock = new FakeClock(at);
  const receiver = await startReceiver();
  const receivers = [receiver];
  const logs: Record<string, unknown>[] = [];
  const servers: Server[] = [];

  async function start(overrides: typeof env = {}) {
    const config = readConfig({
      BELFRY_LISTEN: '127.0.0.1:0',
      ...database.env,
      BELFRY_ADMIN_KEY: ADMIN_KEY,
      BELFRY_TIMEZONE: 'UTC',
      BELFRY_MIN_INTERVAL_SECS: '1',
      ...env,
      ...overrides,
    });
    const log = createLog(config.logLevel, { write: (line: string) => void logs.push(JSON.parse(line)) });
    while (servers.length < replicas) servers.push(await startServer(config, { log, clock, random: () => 0 }));
    await idle();
  }

  /** Resolves once nothing more can happen until the clock moves or a held request is answered. */
  async function idle(engines = servers.map((server) => server.engine)) {
    for (let quiet = 0; quiet < 3; await (quiet === 0 && DIALECT === 'postgres' ? delay(1) : turn())) {
      const inFlight = engines.reduce((sum, engine) => sum + engine.inFlight, 0);
      const held = receivers.reduce((sum, each) => sum + each.held.size, 0);
      quiet = engines.some((engine) => engine.busy) || inFlight !== held ? 0 : quiet + 1;
    }
  }

  /** Stops as SIGTERM does. If requests are held, the time that it gives them passes. */
  async function stop() {
    const stopping = servers.splice(0);
    const stopped = Promise.all(stopping.map((server) => server.stop()));
    await idle(stopping.map((server) => server.engine));
    if (stopping.some((server) => server.engine.inFlight > 0)) clock.leap(8000);
    await stopped;
  }

  /** A string or bytes are sent as they are, and anything else as JSON. The engine is idle when it resolves. */
  async function request(method: string, path: string, body?: unknown, options: RequestOptions = {}) {
    const { key = ADMIN_KEY, headers = {}, replica = 0 } = options;
    const raw = body === undefined || typeof body === 'string' || body instanceof Uint8Array;
    const response = await fetch(`${servers[replica]?.url}${path}`, {
      method,
      headers: {
        ...(key === null ? {} : { authorization: `Bearer ${key}` }),
        ...(raw ? {} : { 'content-type': 'application/json' }),
        ...headers,
      },
      body: raw ? body : JSON.stringify(body),
    });
    const text = await response.text();
    await idle();
    const isJson = response.headers.get('content-type')?.includes('json') && text !== '';
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : null };
  }

  /** The body of a request that must succeed. */
  async function ok(method: string, path: string, body?: unknown, options?: RequestOptions) {
    const response = await request(method, path, body, options);
    expect(response.status, response.text).toBeLessThan(300);
    return response.body;
  }

  /** Time passes in one leap. */
  async function leap(ms: number) {
    clock.leap(ms);
    await idle();
  }

  onTestFinished(async () => {
    await stop();
    await database.remove();
  });
  await start();

  return {
    clock,
    receiver,
    logs,
    database,
    /** Runs SQL behind the server's back. */
    async sql(statement: string) {
      const db = await database.open();
      return db.write((session) => session.query(sql.raw(statement))).finally(() => db.close());
    },
    servers,
    start,
    stop,
    idle: () => idle(),
    request,
    ok,
    leap,
    leapTo: (time: string) => leap(Date.parse(time) - clock.now()),
    /** Time passes from one timer to the next, as it does for a healthy process. For seconds or minutes, not days. */
    async pass(ms: number) {
      for (const end = clock.monotonic() + ms; clock.monotonic() < end; ) {
        await leap(Math.min(clock.untilNextTimer(), end - clock.monotonic()));
      }
    },
    /** Stops, lets `downMs` pass, and starts again on the same database. */
    async restart(downMs = 0) {
      await stop();
      clock.leap(downMs);
      await start();
    },
    async addReceiver() {
      const another = await startReceiver();
      receivers.push(another);
      return another;
    },
    /** Creates a schedule whose webhook is the receiver's `/NAME`. */
    create(name: string, fields: object, options?: RequestOptions) {
      return ok('POST', '/v1/schedules', { name, webhook: { url: `${receiver.url}/${name}` }, ...fields }, options);
    },
    schedule: (ref: string) => ok('GET', `/v1/schedules/${ref}`),
    /** A schedule's runs, oldest first. */
    async runs(ref: string) {
      return (await ok('GET', `/v1/schedules/${ref}/runs?limit=1000`)).items.reverse();
    },
    run: (id: string) => ok('GET', `/v1/runs/${id}`),
  };
}
