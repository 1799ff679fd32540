import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

export const ADMIN_KEY = 'a-key-for-the-crash-tests-only';

/** One `belfry serve` process. */
export class Replica {
  readonly child: ChildProcess;
  readonly log: string[] = [];
  /** The exit status, or the signal that ended it. */
  readonly ended: Promise<number | string>;
  /** Empty until it listens. */
  url = '';
  workerId = '';
  /** Whether the scenario has asked it to end. */
  dismissed = false;
  frozen = false;

  constructor(main: string, env: Record<string, string>) {
    this.child = spawn(process.execPath, [main, 'serve'], {
      env: { BELFRY_LISTEN: '127.0.0.1:0', BELFRY_ADMIN_KEY: ADMIN_KEY, BELFRY_MIN_INTERVAL_SECS: '1', ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.ended = once(this.child, 'close').then(([status, signal]) => status ?? signal);
    for (const input of [this.child.stdout, this.child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        if (!line.includes('Try lost')) this.log.push(line);
        const url = /listening on (http:[^"]+)/.exec(line)?.[1];
        if (!url) return;
        this.url = url;
        this.workerId = JSON.parse(line).worker_id;
      });
    }
  }

  get serving() {
    return this.url !== '' && !this.dismissed && !this.frozen;
  }

  end(signal: 'SIGKILL' | 'SIGTERM') {
    this.dismissed = true;
    this.child.kill(signal);
    return this.ended;
  }

  freeze() {
    this.frozen = true;
    this.child.kill('SIGSTOP');
  }

  wake() {
    this.frozen = false;
    this.child.kill('SIGCONT');
  }

  async call(method: string, path: string, body?: unknown) {
    const response = await fetch(this.url + path, {
      method,
      headers: { authorization: `Bearer ${ADMIN_KEY}` },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(15_000),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, json: text ? JSON.parse(text) : null };
  }

  /** Every item of a list, over all its pages. */
  async list(path: string, filter: Record<string, string> = {}) {
    const items = [];
    const query = new URLSearchParams({ ...filter, limit: '1000' });
    for (;;) {
      const { status, json } = await this.call('GET', `${path}?${query}`);
      if (status !== 200) throw new Error(`GET ${path} answered ${status}: ${json?.detail}`);
      items.push(...json.items);
      if (json.next_cursor === null) return items;
      query.set('cursor', json.next_cursor);
    }
  }
}
