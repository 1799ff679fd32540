import { setTimeout as sleep } from 'node:timers/promises';
import { DateTime } from 'luxon';
import type { Page } from '../../src/model/page.ts';
import type { Armed, Burst, Contestant } from '../contestant.ts';
import { inLines } from '../lines.ts';
import { Server } from '../server.ts';

export const belfry: Contestant = {
  name: 'Belfry',
  async start() {
    const server = await Server.start();
    return {
      arm: (burst) => arm(server, burst),
      settled: () => settled(server),
      successes: () => server.countRuns('succeeded'),
      stop: () => server.stop(),
    };
  },
};

async function arm(server: Server, { count, timezone, url, leadMs }: Burst): Promise<Armed> {
  const began = performance.now();
  const due = DateTime.fromMillis(Math.ceil((Date.now() + leadMs) / 1000) * 1000, { zone: timezone });
  const cron = `${due.second} ${due.minute} ${due.hour} * * *`;
  await inLines(count, async (index) => {
    const schedule = { name: `job-${index}`, cron, timezone, webhook: { url } };
    const { next_run_at } = await server.call<{ next_run_at: string }>('/v1/schedules', schedule);
    if (Date.parse(next_run_at) !== due.toMillis()) {
      throw new Error('The schedules fell due before all were created. Raise --lead-secs.');
    }
  });
  return { dueAt: due.toMillis(), createMs: performance.now() - began };
}

async function settled(server: Server): Promise<void> {
  // Every run has been sent, so none is still pending; `successes` would show one that went back.
  while ((await server.call<Page<unknown>>('/v1/runs?status=running&limit=1')).items.length > 0) await sleep(2);
}
