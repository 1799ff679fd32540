import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lastOccurrences } from '../../src/timing/window.ts';
import { timingOf } from './timings.ts';

test('gives the tail of the occurrences in the window', () => {
  const instant = fc.integer({ min: 0, max: 200 });
  fc.assert(
    fc.property(
      fc.uniqueArray(instant, { maxLength: 80 }),
      instant,
      instant,
      fc.nat(20),
      (times, after, until, count) => {
        times.sort((a, b) => a - b);
        const inside = times.filter((at) => at > after && at <= until);
        const timing = { next: (from) => times.find((at) => at > from) ?? null };
        expect(lastOccurrences(timing, after, until, count)).toEqual(inside.slice(Math.max(0, inside.length - count)));
      },
    ),
    { seed: 4, numRuns: 500 },
  );
});

test.each([
  ['* * * * * *', '2027-02-01T00:00:00Z'],
  ['* * * 2 * *', '2027-01-02T23:59:59Z'],
])('%s over a month takes steps in proportion to the count', (cron, newest) => {
  const timing = timingOf({ cron });
  let steps = 0;
  const counted = {
    next(after) {
      steps++;
      return timing.next(after);
    },
  };
  const found = lastOccurrences(counted, Date.UTC(2027, 0), Date.UTC(2027, 1), 1000);
  expect(found).toEqual(Array.from({ length: 1000 }, (_, index) => Date.parse(newest) - (999 - index) * 1000));
  expect(steps).toBeLessThan(2100);
});
