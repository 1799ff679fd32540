import { pipeline, Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { startOrigin } from '../origin.ts';
import { Server } from '../server.ts';

const CHUNK = Buffer.alloc(64 * 1024, 'x');

export interface StreamResult {
  cutAfterMs: number;
  streamedMiB: number;
  beforeMiB: number;
  peakMiB: number;
  error: string;
}

/** One run against a target that answers 200, and then sends as fast as it can for ever. */
export async function runEndlessStream(timeoutSecs: number): Promise<StreamResult> {
  let bytes = 0;
  let cutAfterMs: number | undefined;
  function* forEver(): Generator<Buffer> {
    for (; ; bytes += CHUNK.length) yield CHUNK;
  }
  const origin = await startOrigin((_request, response) => {
    const began = Date.now();
    pipeline(Readable.from(forEver()), response, () => {
      cutAfterMs = Date.now() - began;
    });
  });
  const server = await Server.start();
  try {
    const webhook = { url: origin.url };
    await server.call('/v1/schedules', {
      name: 'stream',
      cron: '@yearly',
      timeout_secs: timeoutSecs,
      max_retries: 0,
      webhook,
    });
    const beforeMiB = server.memory().now;
    const { run_id } = await server.call<{ run_id: string }>('/v1/schedules/stream/run', {});
    await sleep((timeoutSecs + 2) * 1000);
    const { status, tries } = await server.call<{ status: string; tries: { error: string }[] }>(`/v1/runs/${run_id}`);
    if (cutAfterMs === undefined || status !== 'failed')
      throw new Error(`The stream was not cut off: it is ${status}.`);
    const streamedMiB = Math.round(bytes / 2 ** 20);
    return { cutAfterMs, streamedMiB, beforeMiB, peakMiB: server.memory().peak, error: tries[0]?.error ?? '' };
  } finally {
    origin.close();
    await server.stop();
  }
}
