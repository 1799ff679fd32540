import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Page } from '../../src/model/page.ts';
import { startPostgres } from '../../test/support/postgres.ts';
import type { Contestant, Entry, Stock } from '../contestant.ts';
import { createAll } from '../plan.ts';
import { seedDatabase } from '../seed.ts';
import { KEY, Server } from '../server.ts';

interface Storage {
  env: Record<string, string>;
  commits(server: Server): Promise<number | null>;
  residentMiB(server: Server): number | null;
  /** Does now the upkeep that a database of that size would have done long ago. */
  age?(): Promise<void>;
  remove(): Promise<void>;
}

async function sqlite(): Promise<Storage> {
  const folder = mkdtempSync(join(tmpdir(), 'belfry-bench-'));
  return {
    env: { BELFRY_DATA_DIR: folder },
    commits: (server) => server.metric('belfry_commits_total'),
    residentMiB: (server) => server.memory().now,
    remove: async () => rmSync(folder, { recursive: true }),
  };
}

async function postgres(): Promise<Storage> {
  const { url, stop } = await startPostgres();
  const client = new pg.Client(url);
  await client.connect();
  return {
    env: { BELFRY_DATABASE_URL: url },
    // Only a transaction that writes or locks rows takes an id.
    commits: async () => Number((await client.query('SELECT pg_snapshot_xmax(pg_current_snapshot()) id')).rows[0].id),
    residentMiB: () => null,
    async age() {
      await client.query('VACUUM ANALYZE');
      await client.query('CHECKPOINT');
    },
    remove: () => client.end().then(stop),
  };
}

async function fill(storage: Storage, stock: Stock): Promise<Storage> {
  try {
    // Starting migrates the database.
    await (await Server.start(storage.env)).stop();
    await seedDatabase({ ...storage.env, BELFRY_ADMIN_KEY: KEY }, stock);
    await storage.age?.();
    return storage;
  } catch (error) {
    await storage.remove();
    throw error;
  }
}

async function enter(storage: Storage, afterStop?: () => Promise<void>): Promise<Entry> {
  const server = await Server.start(storage.env).catch(async (error: unknown) => {
    await afterStop?.();
    throw error;
  });
  return {
    arm: (plan) =>
      createAll(plan, ({ name, cron, timezone }) =>
        server.create('/v1/schedules', { name, cron, timezone, webhook: { url: plan.url } }),
      ),
    async settled() {
      // Every run has been sent, so none is still pending; `successes` would show one that went back.
      while ((await server.call<Page<unknown>>('/v1/runs?status=running&limit=1')).items.length > 0) await sleep(2);
    },
    successes: async () => (await server.metric('belfry_runs_total', '"succeeded"')) ?? 0,
    residentMiB: () => storage.residentMiB(server),
    commits: () => storage.commits(server),
    stop: () => server.stop().then(afterStop),
  };
}

function belfry(id: string, name: string, open: () => Promise<Storage>, guessedRate: number): Contestant {
  let stocked: Storage | undefined;
  return {
    id,
    name,
    role: 'ours',
    guessedRate,
    async start(stock) {
      if (!stock) return open().then((storage) => enter(storage, storage.remove));
      stocked ??= await fill(await open(), stock);
      return enter(stocked);
    },
    close: async () => stocked?.remove(),
  };
}

export const OURS = [
  belfry('sqlite', 'Belfry, SQLite', sqlite, 4000),
  belfry('postgres', 'Belfry, PostgreSQL', postgres, 2500),
];
