import { setTimeout as delay } from 'node:timers/promises';
import { sql } from 'drizzle-orm';
import { editDatabase } from '../seed.ts';
import { type Reply, type Site, until } from './site.ts';
import { Target } from './target.ts';

const MANY = 10_000;
/** Each is due once a second, at its own phase, so a stall is seen to within a twentieth of a second. */
const PROBES = 20;
const DAY = 86_400_000;

interface Operation {
  name: string;
  /** How late it may make a due run, if not the usual. */
  aimMs?: number;
  prepare?(): Promise<unknown>;
  run(): Promise<unknown>;
}

export interface Disturbance {
  name: string;
  tookMs: number;
  worstLateMs: number;
  aimMs: number;
}

/** In order: each may use what those before it have left. */
function operations(site: Site, target: Target): Operation[] {
  const { webhook } = target;
  // Twelve hours off, so that none of these falls due by itself.
  const daily = { cron: `0 ${(new Date().getUTCHours() + 12) % 24} * * *`, timezone: 'UTC', webhook };
  const range = { from: new Date(Date.now() - (MANY + 1) * DAY), to: new Date(Date.now() - DAY) };
  const create = (name: string, fields: object): Promise<Reply> =>
    site.call(`PUT /v1/schedules/${name}`, { ...daily, overlap: 'allow', ...fields });
  const backfill = (name: string): Promise<Reply> => many(site.call(`POST /v1/schedules/${name}/backfill`, range));
  const hold = (paused: boolean): Promise<Reply> => site.call('PUT /v1/job-types/held', { paused });
  const none = async (query: string): Promise<boolean> =>
    (await site.call(`GET /v1/runs?${query}&limit=1`)).items.length === 0;
  const drained = (name: string): Promise<void> =>
    until(`the runs of ${name}`, async () => {
      return (await none(`schedule_id=${name}&status=pending`)) && none(`schedule_id=${name}&status=running`);
    });
  const sent = (count: number): Promise<void> => until(`${count} requests`, () => target.arrivals.length >= count);
  const calendar = (weekend: string[]): Promise<Reply> =>
    site.call('PUT /v1/calendars/office', { holidays: [], weekend });
  const apply = (query: string, fields: object): Promise<Reply> =>
    site.call(`POST /v1/apply?prune=from:file${query}`, {
      schedules: Array.from({ length: 2 * MANY }, (_, i) => ({
        name: `applied-${i}`,
        labels: { from: 'file' },
        payload: { i },
        ...daily,
        ...fields,
      })),
    });
  const retimed = { cron: daily.cron.replace('0', '30') };
  let last = '';

  return [
    { name: 'Nothing', run: () => delay(1000) },
    { name: 'A page of 1,000 schedules', run: () => site.call('GET /v1/schedules?limit=1000') },
    { name: 'A page of 1,000 runs', run: () => site.call('GET /v1/runs?limit=1000') },
    { name: 'A search that finds nothing', run: () => site.call('GET /v1/schedules?q=absent') },
    {
      name: 'A preview of 1,000',
      run: () => site.call('POST /v1/preview', { cron: '30 2 LW * *', timezone: 'Europe/Berlin', count: 1000 }),
    },
    {
      name: 'A backfill of 10,000, until all have failed',
      prepare: () => {
        target.status = 410;
        return create('big', { job_type: 'held' });
      },
      run: () => backfill('big').then(() => sent(MANY)),
    },
    {
      name: 'A bulk replay of 10,000',
      prepare: async () => {
        await drained('big');
        target.status = 200;
        await hold(true);
      },
      run: () => many(site.call('POST /v1/runs/replay', { schedule_id: 'big' })),
    },
    { name: 'Pausing with 10,000 runs waiting', run: () => site.call('POST /v1/schedules/big/pause') },
    { name: 'A bulk cancel of 10,000', run: () => many(site.call('POST /v1/runs/cancel', { schedule_id: 'big' })) },
    { name: 'Deleting with 10,000 runs or more', run: () => site.call('DELETE /v1/schedules/big') },
    {
      name: 'A calendar change over 10,000 schedules',
      prepare: async () => {
        await calendar([]);
        const definition = { ...daily, calendar: 'office', on_closed_day: 'skip' };
        let left = MANY - 1;
        const creator = async (): Promise<void> => {
          while (left-- > 0) await site.call('POST /v1/schedules', definition);
        };
        await Promise.all(Array.from({ length: 64 }, creator));
        last = (await site.call('POST /v1/schedules', definition)).schedule_id;
      },
      run: async () => {
        const nextRun = async (): Promise<string> => (await site.call(`GET /v1/schedules/${last}`)).next_run_at;
        const before = await nextRun();
        await calendar([new Date(before).toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' })]);
        await until('the last schedule to move', async () => (await nextRun()) !== before);
      },
    },
    { name: 'An apply of 20,000 new schedules', aimMs: 1000, run: () => apply('', {}) },
    { name: 'A dry run that would change them all', aimMs: 1000, run: () => apply('&dry_run=true', retimed) },
    { name: 'An apply that changes them all', aimMs: 1000, run: () => apply('', retimed) },
    {
      name: 'A catch-up of 10,000 schedules after an outage',
      prepare: async () => {
        await site.stop();
        const back = ['next_run_at', 'timed_from', 'start_at'].map((column) => `${column} = ${column} - ${4 * DAY}`);
        await editDatabase(site.env, (session) =>
          session.query(sql.raw(`update schedule set ${back} where calendar = 'office'`)),
        );
        target.arrivals.length = 0;
        await site.start();
      },
      run: () => sent(MANY),
    },
    {
      name: 'A retention pass that deletes 10,000 runs',
      prepare: async () => {
        // It is the newest schedule, so the pass reaches it last.
        await create('old', { job_type: 'held' });
        await backfill('old');
        await site.call('POST /v1/runs/cancel', { schedule_id: 'old' });
        await site.stop();
        await site.start({ BELFRY_RETENTION_DAYS: '0.00001' });
      },
      run: () => until('retention', async () => (await site.call('GET /v1/schedules/old/runs')).items.length <= 20),
    },
  ];
}

async function many(answer: Promise<Reply>): Promise<Reply> {
  const reply = await answer;
  if (reply.count !== MANY) throw new Error(`Expected a count of ${MANY}, and got ${reply.count}.`);
  return reply;
}

/** How late the runs that fall due during each heavy operation arrive. */
export async function* disturb(site: Site): AsyncGenerator<Disturbance> {
  const probe = await Target.start();
  for (let n = 0; n < PROBES; n++) {
    const start_at = new Date(Date.UTC(2024, 0, 1) + (n * 1000) / PROBES);
    await site.call('POST /v1/schedules', { every: '1s', start_at, overlap: 'allow', webhook: probe.webhook });
  }
  await delay(1000);

  for (const { name, aimMs = 250, prepare, run } of operations(site, await Target.start())) {
    await prepare?.();
    const from = Date.now();
    await run();
    const tookMs = Date.now() - from;
    // What it leaves the engine to do counts too.
    const to = Date.now() + 200;
    const expected = Math.floor(((to - from) * PROBES) / 1000);
    const due = (): number[] =>
      probe.arrivals.filter(({ dueAt }) => dueAt >= from && dueAt <= to).map(({ lateMs }) => lateMs);
    await until('the runs that were due', () => Date.now() > to && due().length >= expected);
    yield { name, tookMs, worstLateMs: Math.max(...due()), aimMs };
  }
}
