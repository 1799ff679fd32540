import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Pool } from 'undici';
import type { Page } from '../src/model/page.ts';
import { terminate } from './child.ts';
import { CONNECTIONS } from './lines.ts';

const BIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

/** For profiling: BENCH_NODE_FLAGS=--cpu-prof. */
const nodeFlags = process.env.BENCH_NODE_FLAGS?.split(' ') ?? [];

/** The built server, as its own process, on an empty SQLite database. */
export class Server {
  private constructor(
    private readonly child: ChildProcess,
    private readonly pool: Pool,
    private readonly key: string,
  ) {}

  static async start(): Promise<Server> {
    const dataDir = mkdtempSync(join(tmpdir(), 'belfry-bench-'));
    // An empty environment, so that every other setting has its default.
    const child = spawn(process.execPath, [...nodeFlags, BIN, 'serve', '--port', '0', '--data-dir', dataDir], {
      env: {},
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    child.on('exit', () => rmSync(dataDir, { recursive: true }));
    const pool = new Pool(await addressOf(child), { connections: CONNECTIONS });
    return new Server(child, pool, readFileSync(join(dataDir, 'admin.key'), 'utf8').trim());
  }

  /** A POST if there is a body, and otherwise a GET. */
  async call<Reply>(path: string, body?: object): Promise<Reply> {
    const answer = await this.pool.request({
      method: body ? 'POST' : 'GET',
      path,
      headers: { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    if (answer.statusCode >= 300) throw new Error(`${path} answered ${answer.statusCode}: ${await answer.body.text()}`);
    return (await answer.body.json()) as Reply;
  }

  async countRuns(status: string): Promise<number> {
    let count = 0;
    let cursor: string | null = null;
    do {
      const after: string = cursor === null ? '' : `&cursor=${encodeURIComponent(cursor)}`;
      const page = await this.call<Page<unknown>>(`/v1/runs?status=${status}&limit=1000${after}`);
      count += page.items.length;
      cursor = page.next_cursor;
    } while (cursor !== null);
    return count;
  }

  /** Resident memory now, and at its highest so far, in MiB. Linux only. */
  memory(): { now: number; peak: number } {
    const status = readFileSync(`/proc/${this.child.pid}/status`, 'utf8');
    const read = (field: string): number => Math.round(Number(status.match(`${field}:\\s*(\\d+)`)?.[1]) / 1024);
    return { now: read('VmRSS'), peak: read('VmHWM') };
  }

  async stop(): Promise<void> {
    await this.pool.destroy();
    await terminate(this.child);
  }
}

function addressOf(child: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    child.on('exit', () => reject(new Error('Belfry did not start.')));
    child.stdout?.on('data', (log) => {
      const url = /http:\/\/127\.0\.0\.1:\d+/.exec(String(log))?.[0];
      if (url) resolve(url);
    });
  });
}
