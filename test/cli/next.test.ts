import { expect, test } from 'vitest';
import { startBelfry } from '../support/belfry.ts';
import { command } from './command.ts';

const next = (...args: string[]) => command(['next', ...args], { env: { BELFRY_TIMEZONE: 'Europe/Berlin' } });

test('it prints the meaning, the times in the zone, and warnings', async () => {
  const { code, out } = await next('30 2 * * *', '--after', '2027-03-26 12:00', '-n', '3');
  expect(code).toBe(0);
  expect(out.split('\n')).toEqual([
    expect.stringMatching(/^At 02:30[^(]*\(Europe\/Berlin\)$/),
    '  Sat 2027-03-27 02:30:00 +01:00  in 81d 17h',
    '  Sun 2027-03-28 03:00:00 +02:00  in 82d 17h',
    '  Mon 2027-03-29 02:30:00 +02:00  in 83d 16h',
    expect.stringMatching(/^Warning: .*02:30/),
    '',
  ]);
  expect((await next('0 0 31 2 *')).out).toContain('no occurrence to come');
});

test('it agrees with the preview of a server', async () => {
  const belfry = await startBelfry();
  const cases = [
    [['*/7 9 13 * 5'], { cron: '*/7 9 13 * 5' }],
    [['2 H * * *'], { cron: '2 H * * *' }],
    [['H H * * *', '--name', 'report'], { cron: 'H H * * *', name: 'report' }],
    [['2 H'], { every: '2h' }],
    [[' Every 1 mon 2 days 3 hours '], { every: '1 mon 2 days 3 hours' }],
    [['freq=monthly', '--start-at', '2027-01-31 17:00'], { rrule: 'FREQ=MONTHLY', start_at: '2027-01-31 17:00' }],
  ] as const;
  for (const [args, fields] of cases) {
    const { out } = await next(...args, '--json', '--timezone', 'america/new_york');
    expect(JSON.parse(out)).toEqual(
      await belfry.ok('POST', '/v1/preview', { ...fields, timezone: 'America/New_York' }),
    );
  }
});

test.each([
  [['0 9 * *'], 1, 'field'],
  [['@daily', '-z', 'Europe/Berln'], 1, 'Did you mean Europe/Berlin?'],
  [['@daily', '--after', 'soon'], 1, 'soon'],
  [['0', '9', 'README.md'], 2, 'in quotes'],
  [['FREQ=DAILY'], 2, '--start-at'],
  [['@daily', '-n', '1001'], 2, 'from 1 to 1000'],
  [[], 2, 'missing required argument'],
])('%j is refused', async (args, code, said) => {
  expect(await next(...args)).toEqual({ code, out: '', err: expect.stringContaining(said) });
});
