import { once } from 'node:events';
import { Worker as Thread } from 'node:worker_threads';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { createAll } from '../plan.ts';
import { startWorker, type WorkerSetup } from './bullmq-worker.ts';
import { serve } from './peer.ts';

const [redisUrl = '', concurrency, workers] = process.argv.slice(2);
const queue = new Queue('bench', { connection: new Redis(redisUrl, { maxRetriesPerRequest: null }) });
await queue.waitUntilReady();
const completed = new Int32Array(new SharedArrayBuffer(4));

serve({
  async arm(plan) {
    const created = await createAll(plan, ({ name, cron, timezone, dueAt }) =>
      queue.upsertJobScheduler(name, { pattern: cron, tz: timezone }, { data: { dueAt } }),
    );
    // Started afterwards, so that each new schedule does not wake them and slow the creating.
    const workerData: WorkerSetup = { redisUrl, url: plan.url, concurrency: Number(concurrency), completed };
    const others = Array.from({ length: Number(workers) - 1 }, () =>
      once(new Thread(new URL('./bullmq-worker.js', import.meta.url), { workerData }), 'message'),
    );
    await Promise.all([startWorker(workerData), ...others]);
    return created;
  },
  isSettled: ({ count }) => Atomics.load(completed, 0) >= count,
  successes: () => queue.getCompletedCount(),
});
