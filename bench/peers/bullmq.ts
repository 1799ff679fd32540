import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { createAll } from '../plan.ts';
import { serve } from './peer.ts';
import { senderTo } from './sender.ts';

const [redisUrl = '', concurrency] = process.argv.slice(2);
const connection = new Redis(redisUrl, { maxRetriesPerRequest: null });
const queue = new Queue('bench', { connection });
await queue.waitUntilReady();
let completed = 0;

serve({
  async arm(plan) {
    const send = senderTo(plan.url);
    const created = await createAll(plan, ({ name, cron, timezone, dueAt }) =>
      queue.upsertJobScheduler(name, { pattern: cron, tz: timezone }, { data: { dueAt } }),
    );
    // Started afterwards, so that each new schedule does not wake it and slow the creating.
    const worker = new Worker<{ dueAt: number }>('bench', (job) => send(String(job.id), job.data.dueAt), {
      connection,
      concurrency: Number(concurrency),
    });
    await worker.on('completed', () => completed++).waitUntilReady();
    return created;
  },
  isSettled: ({ count }) => completed >= count,
  successes: () => queue.getCompletedCount(),
});
