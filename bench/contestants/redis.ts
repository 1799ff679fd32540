import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoryOf, terminate } from '../child.ts';
import { startOrigin } from '../origin.ts';

export interface Store {
  url: string;
  residentMiB?(): number;
  stop(): Promise<void>;
}

/** A Redis of its own on loopback, with default settings: snapshots, no append-only file, and so no fsync for a write. */
export async function startRedis(): Promise<Store> {
  const probe = await startOrigin(() => {});
  const { port } = new URL(probe.url);
  probe.close();
  const folder = mkdtempSync(join(tmpdir(), 'belfry-redis-'));
  const child = spawn('redis-server', ['--bind', '127.0.0.1', '--port', port, '--dir', folder]);
  child.on('close', () => rmSync(folder, { recursive: true }));
  await new Promise<void>((resolve, reject) => {
    child.on('error', () => reject(new Error('redis-server could not be run. Install it, and put it on the PATH.')));
    child.on('exit', () => reject(new Error('Redis did not start.')));
    child.stdout.on('data', (log) => String(log).includes('Ready to accept') && resolve());
  });
  return { url: `redis://127.0.0.1:${port}`, residentMiB: () => memoryOf(child).now, stop: () => terminate(child) };
}
