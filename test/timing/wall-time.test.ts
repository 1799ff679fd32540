import fc from 'fast-check';
import { IANAZone } from 'luxon';
import { expect, test } from 'vitest';
import { DST_MISSING, DST_REPEATED } from '../../src/timing/fields.ts';
import { occurrences, timingOf, upcoming } from './timings.ts';

const timezone = 'Europe/Berlin';
const QUARTER = 900_000;
const DAY = 86_400_000;

test.each([
  ['15,45 2 * * *', 'auto', ['2027-03-28 01:00', '2027-03-29 00:15']],
  ['15,45 2 * * *', 'skip', ['2027-03-29 00:15']],
  ['45 * * * *', 'auto', ['2027-03-28 00:45', '2027-03-28 01:45']],
  ['45 * * * *', 'run', ['2027-03-28 00:45', '2027-03-28 01:00', '2027-03-28 01:45']],
  ['0 * * * MON; 30 2 * * SUN', 'auto', ['2027-03-28 01:00', '2027-03-28 22:00']],
] as const)('%s with dst_missing %s', (cron, dst_missing, times) => {
  expect(upcoming({ cron, timezone, dst_missing }, '2027-03-28T00:00Z', times.length)).toEqual(times);
});

test.each([
  ['30 2 * * *', 'auto', ['2027-10-31 00:30', '2027-11-01 01:30']],
  ['30 2 * * *', 'twice', ['2027-10-31 00:30', '2027-10-31 01:30']],
  ['30 * * * *', 'auto', ['2027-10-31 00:30', '2027-10-31 01:30']],
  ['30 * * * *', 'once', ['2027-10-31 00:30', '2027-10-31 02:30']],
  [
    '*/40 2 * * *; 10 2 * * *',
    'auto',
    ['2027-10-31 00:10', '2027-10-31 00:40', '2027-10-31 01:00', '2027-10-31 01:40'],
  ],
  ['0 30 2 31 10 * 2027', 'twice', ['2027-10-31 00:30', '2027-10-31 01:30']],
] as const)('%s with dst_repeated %s', (cron, dst_repeated, times) => {
  expect(upcoming({ cron, timezone, dst_repeated }, '2027-10-31T00:00Z', times.length)).toEqual(times);
});

test('an offset zone is ahead of UTC when its sign is +', () => {
  expect(upcoming({ cron: '0 10 * * *', timezone: 'GMT+05:30' }, '2027-01-04T00:00Z', 1)).toEqual(['2027-01-04 04:30']);
});

test.each([
  ['Australia/Lord_Howe', '2024-04-06'],
  ['Australia/Lord_Howe', '2024-10-05'],
  ['Pacific/Chatham', '2024-04-06'],
  ['Pacific/Chatham', '2024-09-28'],
  ['America/Havana', '2024-03-10'],
  ['America/Havana', '2024-11-03'],
  ['Antarctica/Troll', '2024-03-31'],
  ['Antarctica/Troll', '2024-10-27'],
  ['Africa/Casablanca', '2024-03-10'],
  ['America/Santiago', '2024-04-07'],
  ['Pacific/Apia', '2011-12-30'],
])('in %s around %s, we fire as someone watching the clock would', (zone, date) => {
  const start = Date.parse(date) - 3 * DAY;
  const instants = Array.from({ length: 6 * 96 }, (_, index) => start + index * QUARTER);
  const walls = instants.map((at) => at + IANAZone.create(zone).offset(at) * 60_000);
  expect(walls.at(-1)).not.toBe(walls[0] + (walls.length - 1) * QUARTER);
  const allHours = [...Array(24).keys()];

  fc.assert(
    fc.property(
      fc.subarray([0, 15, 30, 45], { minLength: 1 }),
      fc.oneof(fc.constant(allHours), fc.subarray([0, 1, 2, 3, 12, 23], { minLength: 1 })),
      fc.subarray([0, 1, 4, 5, 6], { minLength: 1 }),
      fc.constantFrom(...DST_MISSING),
      fc.constantFrom(...DST_REPEATED),
      (minutes, hours, weekdays, dst_missing, dst_repeated) => {
        const matches = (wall) => {
          const clock = new Date(wall);
          return (
            minutes.includes(clock.getUTCMinutes()) &&
            hours.includes(clock.getUTCHours()) &&
            weekdays.includes(clock.getUTCDay())
          );
        };
        const runsMissing = dst_missing === 'run' || (dst_missing === 'auto' && hours.length < 24);
        const runsTwice = dst_repeated === 'twice' || (dst_repeated === 'auto' && hours.length === 24);
        const expected = instants.filter((_, index) => {
          for (let skipped = walls[index - 1] + QUARTER; skipped < walls[index]; skipped += QUARTER) {
            if (runsMissing && matches(skipped)) return true;
          }
          return matches(walls[index]) && (runsTwice || walls.indexOf(walls[index]) === index);
        });

        const cron = `${minutes} ${hours} * * ${weekdays}`;
        const timing = timingOf({ cron, timezone: zone, dst_missing, dst_repeated, end_at: instants.at(-1) });
        expect(occurrences(timing, start - 1, Infinity)).toEqual(expected);
        const asked = instants.map((at) => at - 1);
        expect(asked.map(timing.next)).toEqual(asked.map((after) => expected.find((at) => at > after) ?? null));
      },
    ),
    { seed: 3, numRuns: 60 },
  );
});
