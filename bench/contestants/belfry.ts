import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { DateTime } from 'luxon';
import { Pool } from 'undici';
import type { Page } from '../../src/model/page.ts';
import { terminate } from '../child.ts';
import type { Armed, Burst, Contestant, Entry } from '../contestant.ts';
import { CONNECTIONS, inLines } from '../lines.ts';

const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** For profiling: BENCH_NODE_FLAGS=--cpu-prof. */
const nodeFlags = process.env.BENCH_NODE_FLAGS?.split(' ') ?? [];

export const belfry: Contestant = {
  name: 'Belfry',
  async start() {
    const dataDir = mkdtempSync(join(tmpdir(), 'belfry-bench-'));
    // An empty environment, so that every other setting has its default.
    const server = spawn(process.execPath, [...nodeFlags, BIN, 'serve', '--port', '0', '--data-dir', dataDir], {
      env: {},
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    server.on('exit', () => rmSync(dataDir, { recursive: true }));
    const url = await addressOf(server);
    return new BelfryEntry(server, url, readFileSync(join(dataDir, 'admin.key'), 'utf8').trim());
  },
};

function addressOf(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    server.on('exit', () => reject(new Error('Belfry did not start.')));
    server.stdout?.on('data', (log) => {
      const url = /http:\/\/127\.0\.0\.1:\d+/.exec(String(log))?.[0];
      if (url) resolve(url);
    });
  });
}

class BelfryEntry implements Entry {
  private readonly pool: Pool;

  constructor(
    private readonly server: ChildProcess,
    url: string,
    private readonly key: string,
  ) {
    this.pool = new Pool(url, { connections: CONNECTIONS });
  }

  async arm({ count, timezone, url, leadMs }: Burst): Promise<Armed> {
    const began = performance.now();
    const due = DateTime.fromMillis(Math.ceil((Date.now() + leadMs) / 1000) * 1000, { zone: timezone });
    const cron = `${due.second} ${due.minute} ${due.hour} * * *`;
    await inLines(count, async (index) => {
      const schedule = { name: `job-${index}`, cron, timezone, webhook: { url } };
      const { next_run_at } = await this.call<{ next_run_at: string }>('/v1/schedules', schedule);
      if (Date.parse(next_run_at) !== due.toMillis()) {
        throw new Error('The schedules fell due before all were created. Raise --lead-secs.');
      }
    });
    return { dueAt: due.toMillis(), createMs: performance.now() - began };
  }

  async settled(): Promise<void> {
    // Every run has been sent, so none is still pending; `successes` would show one that went back.
    while ((await this.call<Page<unknown>>('/v1/runs?status=running&limit=1')).items.length > 0) await sleep(2);
  }

  async successes(): Promise<number> {
    let count = 0;
    let cursor: string | null = null;
    do {
      const after: string = cursor === null ? '' : `&cursor=${encodeURIComponent(cursor)}`;
      const page = await this.call<Page<unknown>>(`/v1/runs?status=succeeded&limit=1000${after}`);
      count += page.items.length;
      cursor = page.next_cursor;
    } while (cursor !== null);
    return count;
  }

  async stop(): Promise<void> {
    await this.pool.destroy();
    await terminate(this.server);
  }

  private async call<Reply>(path: string, body?: object): Promise<Reply> {
    const answer = await this.pool.request({
      method: body ? 'POST' : 'GET',
      path,
      headers: { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    if (answer.statusCode >= 300) throw new Error(`${path} answered ${answer.statusCode}: ${await answer.body.text()}`);
    return (await answer.body.json()) as Reply;
  }
}
