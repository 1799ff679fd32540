import { expect, test } from 'vitest';
import { startBelfry } from '../support/belfry.ts';

const MINUTE = 60_000;

async function afterOutage(fields: object, downMs: number) {
  const belfry = await startBelfry();
  await belfry.create('job', { cron: '0 * * * *', ...fields });
  await belfry.restart(downMs);
  const runs = await belfry.runs('job');
  return runs.map(
    (run) => `${run.scheduled_for.slice(11, 16)} ${run.missed_count ? `missed ${run.missed_count}` : run.status}`,
  );
}

test.each([
  ['latest', 210, ['09:00 missed 2', '11:00 succeeded']],
  ['latest', 90, ['09:00 succeeded']],
  ['latest', 181, ['09:00 missed 2', '11:00 succeeded']],
  ['all', 210, ['09:00 succeeded', '10:00 succeeded', '11:00 succeeded']],
  ['skip', 210, ['09:00 missed 3']],
  ['skip', 181, ['09:00 missed 2', '11:00 succeeded']],
])('%s, hourly, after %i minutes away', async (misfire, minutes, expected) => {
  expect(await afterOutage({ misfire }, minutes * MINUTE)).toEqual(expected);
});

test('catching up stops at max_runs', async () => {
  expect(await afterOutage({ misfire: 'all', max_runs: 2 }, 330 * MINUTE)).toEqual([
    '09:00 succeeded',
    '10:00 succeeded',
  ]);
});

test('a from-completion occurrence that is dropped starts the count again', async () => {
  const belfry = await startBelfry();
  await belfry.create('job', {
    interval_type: 'minutes',
    interval: 10,
    minutes_are_from_completion_time: true,
    misfire: 'skip',
  });
  await belfry.restart(45 * MINUTE);
  expect(await belfry.runs('job')).toMatchObject([{ reason: 'missed', missed_count: 1 }]);
  expect((await belfry.schedule('job')).next_run_at).toBe('2027-01-04T08:55:00.000Z');
});

test('with no grace at all, being a moment late is still not a miss', async () => {
  const belfry = await startBelfry();
  await belfry.create('job', { cron: '* * * * *', misfire: 'skip', misfire_grace_secs: 0 });
  await belfry.leap(MINUTE + 20);
  expect(await belfry.runs('job')).toMatchObject([{ status: 'succeeded' }]);
});
