import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readEvery, readStartTime } from '../../src/timing/read.ts';
import { refusal, timingOf, upcoming } from './timings.ts';

const WEDNESDAY = '2027-03-24T12:00Z';
const start_at = Date.parse(WEDNESDAY);

test.each([
  ['45s', 45, 'Every 45 seconds'],
  [' 1H30M ', 5400, 'Every 1 hour and 30 minutes'],
  ['24 Hours', 86_400, 'Every day'],
  ['2\u00a0wEEks', 1_209_600, 'Every 2 weeks'],
  ['1 mon', 2_592_000, 'Every 30 days'],
  ['1y', 31_536_000, 'Every 365 days'],
])('%j lasts %i s', (typed, secs, text) => {
  const timing = timingOf({ every: readEvery(typed) });
  expect([timing.minGapSecs(), timing.text()]).toEqual([secs, text]);
});

test.each([
  ['90', 'no unit'],
  ['0s', 'no time at all'],
  ['-5m', 'not an interval'],
  ['1.5h', 'whole numbers'],
  ['', 'not an interval'],
  ['500ms', 'unknown unit'],
  ['101y', '100 years'],
])('%j is refused', (typed, why) => expect(refusal(() => readEvery(typed))).toContain(why));

test('a start time has one stored form', () => {
  expect(['6:00', ' FRIDAY  10:30 pm', 'sun,00:00:05'].map(readStartTime)).toEqual([
    '06:00',
    'Fri 22:30',
    'Sun 00:00:05',
  ]);
  for (const typed of ['', 'Fri', '5 10:30', 'Fry 10:30', '24:00']) {
    expect(refusal(() => readStartTime(typed))).toContain('not a start time');
  }
});

test.each([
  ['5h', null, ['2027-03-24 17:00', '2027-03-24 22:00']],
  ['5h', '03:10', ['2027-03-24 13:10', '2027-03-24 18:10']],
  ['5h', '23:00', ['2027-03-24 13:00', '2027-03-24 18:00']],
  ['1d', '12:00', ['2027-03-25 12:00', '2027-03-26 12:00']],
  ['3d', 'Sun 08:00', ['2027-03-25 08:00', '2027-03-28 08:00']],
  ['2w', 'Mon 08:00', ['2027-04-05 08:00', '2027-04-19 08:00']],
])('every %s from %s', (every, start_time, times) => {
  expect(upcoming({ every, start_time, start_at }, WEDNESDAY, 2)).toEqual(times);
  expect(upcoming({ every, start_time, start_at }, `${times[0]}Z`, 1)).toEqual([times[1]]);
});

test('whole days keep their time on the clock only with a start time', () => {
  const fields = { every: '3d', timezone: 'Europe/Paris', start_at };
  expect(upcoming(fields, WEDNESDAY, 2)).toEqual(['2027-03-27 12:00', '2027-03-30 12:00']);
  expect(upcoming({ ...fields, start_time: '13:00' }, WEDNESDAY, 2)).toEqual(['2027-03-27 12:00', '2027-03-30 11:00']);
});

test('run_at fires once, even before start_at', () => {
  const fields = { run_at: start_at, start_at: start_at + 1000, timezone: 'Asia/Tokyo' };
  expect(upcoming(fields, '2027-01-01T00:00Z', 3)).toEqual(['2027-03-24 12:00']);
  expect(timingOf(fields).text()).toBe('Once, on 2027-03-24 at 21:00 (Asia/Tokyo)');
});

test('in any zone, the next time is later, and the same from anywhere before it', () => {
  const zones = ['Australia/Lord_Howe', 'Pacific/Chatham', 'America/Havana', 'Antarctica/Troll', 'Africa/Casablanca'];
  const property = fc.property(
    fc.constantFrom(...zones),
    fc.constantFrom('1d', '2d', '1w', '25h'),
    fc.constantFrom(null, '00:00', '00:30', 'Sun 01:30', 'Sun 02:15', '02:50'),
    fc.double({ min: 0, max: 0.999, noNaN: true }),
    (timezone, every, start_time, part) => {
      const timing = timingOf({ every, start_time, timezone, start_at });
      for (let at = timing.next(start_at); at < start_at + 380 * 86_400_000; ) {
        const next = timing.next(at);
        expect(Math.abs(next - at - timing.minGapSecs() * 1000)).toBeLessThanOrEqual(7_200_000);
        expect(timing.next(at + Math.floor((next - at) * part))).toBe(next);
        at = next;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});
