// One BullMQ worker, on the main thread or on one of its own.
import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { senderTo } from './sender.ts';

export interface WorkerSetup {
  redisUrl: string;
  url: string;
  concurrency: number;
  /** Shared by all the workers. */
  completed: Int32Array;
}

export async function startWorker({ redisUrl, url, concurrency, completed }: WorkerSetup): Promise<void> {
  const send = senderTo(url);
  const connection = new Redis(redisUrl, { maxRetriesPerRequest: null });
  const worker = new Worker<{ dueAt: number }>('bench', (job) => send(String(job.id), job.data.dueAt), {
    connection,
    concurrency,
  });
  await worker.on('completed', () => Atomics.add(completed, 0, 1)).waitUntilReady();
}

if (!isMainThread) await startWorker(workerData).then(() => parentPort?.postMessage('ready'));
