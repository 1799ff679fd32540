import { setTimeout as sleep } from 'node:timers/promises';
import { inLines } from '../lines.ts';
import { startOrigin } from '../origin.ts';
import { Server } from '../server.ts';

const ORIGINS = 50;
const WATCHED_SECS = 10;
/** A healthy run that has not arrived by then fails the benchmark. */
const PATIENCE_MS = 3000;

export interface HungResult {
  backlog: number;
  hanging: number;
  medianLateMs: number;
  worstLateMs: number;
  residentMiB: number;
}

/** Grows a backlog behind origins that never answer, and at each size watches a healthy target's runs. */
export async function runHungOrigins(backlogs: number[]): Promise<HungResult[]> {
  let hanging = 0;
  const lateness = new Map<number, number>();
  const hung = await Promise.all(
    Array.from({ length: ORIGINS }, () =>
      startOrigin((request, response) => {
        hanging++;
        request.resume();
        response.on('close', () => hanging--);
      }),
    ),
  );
  const healthy = await startOrigin((request, response) => {
    const due = Date.parse(String(request.headers['belfry-scheduled-for']));
    lateness.set(due, Date.now() - due);
    response.writeHead(204).end();
  });
  const server = await Server.start();

  async function watch(): Promise<number[]> {
    const first = Math.ceil(Date.now() / 1000) * 1000;
    const times = Array.from({ length: WATCHED_SECS }, (_, second) => first + second * 1000);
    await sleep(WATCHED_SECS * 1000 + PATIENCE_MS);
    const late = times.flatMap((time) => lateness.get(time) ?? []);
    if (late.length < times.length) throw new Error(`Only ${late.length} of ${times.length} healthy runs arrived.`);
    return late.sort((a, b) => a - b);
  }

  try {
    // Between them they fire every second, which the default floor allows to no single schedule.
    await inLines(60, (second) =>
      server.call('/v1/schedules', { cron: `${second} * * * * *`, webhook: { url: healthy.url } }),
    );
    for (const [index, { url }] of hung.entries()) {
      await server.call('/v1/schedules', {
        name: `hung-${index}`,
        cron: '@yearly',
        overlap: 'allow',
        webhook: { url },
      });
    }
    const results: HungResult[] = [];
    let made = 0;
    for (const backlog of backlogs) {
      // These rank ahead of the healthy runs, being older. A backfill's would give way to them.
      await inLines(backlog - made, (index) => server.call(`/v1/schedules/hung-${index % ORIGINS}/run`, {}));
      made = backlog;
      const late = await watch();
      const [medianLateMs = Number.NaN, worstLateMs = Number.NaN] = [late[late.length >> 1], late.at(-1)];
      results.push({ backlog, hanging, medianLateMs, worstLateMs, residentMiB: server.memory().now });
    }
    const unfinished = (await server.countRuns('pending')) + hanging;
    if (unfinished < made) throw new Error(`Only ${unfinished} of ${made} runs are still unfinished.`);
    return results;
  } finally {
    for (const origin of [...hung, healthy]) origin.close();
    await server.stop();
  }
}
