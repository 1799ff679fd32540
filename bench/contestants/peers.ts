import { startPostgres } from '../../test/support/postgres.ts';
import { Child } from '../child.ts';
import type { Contestant, Entry } from '../contestant.ts';
import type { Order } from '../peers/peer.ts';
import { type Store, startRedis } from './redis.ts';

/** Enough jobs at once to keep the 64 connections busy while as many again wait on Redis. */
export const BULLMQ_CONCURRENCY = 128;

async function enter(script: string, store?: Store, ...args: string[]): Promise<Entry> {
  const child = new Child(new URL(`../dist/peers/${script}.js`, import.meta.url), store ? [store.url, ...args] : []);
  const stop = (): Promise<void> => child.stop().then(store?.stop);
  await child.ask().catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  return {
    arm: (plan) => child.ask(plan satisfies Order),
    settled: () => child.ask('settled' satisfies Order),
    successes: () => child.ask('successes' satisfies Order),
    residentMiB: () => (store?.residentMiB ? store.residentMiB() + child.residentMiB() : null),
    stop,
  };
}

export function peers(bullmqConcurrency: number): Contestant[] {
  const cron = { role: 'other', only: ['burst'], wholeMinutes: true } satisfies Partial<Contestant>;
  return [
    {
      id: 'bullmq',
      name: 'BullMQ, one worker',
      role: 'rival',
      guessedRate: 2500,
      start: async () => enter('bullmq', await startRedis(), String(bullmqConcurrency), '1'),
    },
    {
      id: 'bullmq-2',
      name: 'BullMQ, two workers',
      role: 'rival',
      guessedRate: 2500,
      start: async () => enter('bullmq', await startRedis(), String(bullmqConcurrency), '2'),
    },
    {
      ...cron,
      id: 'pg-boss',
      name: 'pg-boss cron',
      guessedRate: 1200,
      start: async () => enter('pg-boss', await startPostgres()),
    },
    {
      ...cron,
      id: 'graphile-cron',
      name: 'graphile-worker cron',
      guessedRate: 3000,
      start: async () => enter('graphile-worker', await startPostgres(), 'cron'),
    },
    {
      role: 'other',
      // Adding 100,000 one at a time takes it most of a minute.
      only: ['burst', 'steady'],
      id: 'graphile-jobs',
      name: 'graphile-worker one-off jobs',
      guessedRate: 1500,
      start: async () => enter('graphile-worker', await startPostgres(), 'jobs'),
    },
    {
      role: 'other',
      only: ['burst', 'large', 'steady'],
      id: 'bare',
      name: 'Bare loop',
      guessedRate: Infinity,
      start: () => enter('bare-loop'),
    },
  ];
}
