import { expect, test } from 'vitest';
import type { TimingFields } from '../../src/timing/fields.ts';
import { refusal, timingOf, upcoming } from './timings.ts';

const DAY_SECS = 86_400;
const start_at = Date.parse('2027-01-06T12:00Z');
const nine = { start_at, times_of_day: ['09:00'] };

test.each<[Partial<TimingFields>, string[], number, string]>([
  [
    { interval_type: 'minutes', interval: 90, start_at },
    ['2027-01-06 12:00', '2027-01-06 13:30'],
    5400,
    'Every 90 minutes',
  ],
  [
    { interval_type: 'minutes', interval: 10, start_at, minutes_are_from_completion_time: true },
    ['2027-01-06 12:00', '2027-01-06 12:10'],
    600,
    '10 minutes after the last run ended',
  ],
  [
    {
      interval_type: 'daily',
      interval: 3,
      start_at,
      times_of_day: ['18:00', '06:00', '18:00'],
      timezone: 'Pacific/Auckland',
    },
    ['2027-01-06 17:00', '2027-01-07 05:00', '2027-01-09 17:00'],
    12 * 3600,
    'Every 3 days at 06:00 and 18:00, counted from 2027-01-07 (Pacific/Auckland)',
  ],
  [
    { ...nine, interval_type: 'weekly', interval: 2, days_of_week: ['sunday', 'monday'] },
    ['2027-01-10 09:00', '2027-01-18 09:00', '2027-01-24 09:00'],
    6 * DAY_SECS,
    'Every 2 weeks on Monday and Sunday at 09:00, counted from 2027-01-06 (UTC)',
  ],
  [
    { ...nine, interval_type: 'weekly', interval: 1, days_of_week: ['sunday', 'monday'] },
    ['2027-01-10 09:00', '2027-01-11 09:00'],
    DAY_SECS,
    'Every week on Monday and Sunday at 09:00 (UTC)',
  ],
  [
    { ...nine, interval_type: 'monthly', interval: 1, days_of_month: [31, 30] },
    ['2027-01-30 09:00', '2027-01-31 09:00', '2027-02-28 09:00', '2027-03-30 09:00'],
    DAY_SECS,
    'Every month on days 30 and 31 (or the last day of a shorter month) at 09:00 (UTC)',
  ],
  [
    { ...nine, interval_type: 'monthly', interval: 3, days_of_month: [5] },
    ['2027-04-05 09:00', '2027-07-05 09:00'],
    90 * DAY_SECS,
    'Every 3 months on day 5 at 09:00, counted from 2027-01-06 (UTC)',
  ],
  [
    { ...nine, interval_type: 'monthly', interval: 48, days_of_month: [7] },
    ['2027-01-07 09:00', '2031-01-07 09:00'],
    1460 * DAY_SECS,
    'Every 48 months on day 7 at 09:00, counted from 2027-01-06 (UTC)',
  ],
])('%j', (fields, times, gap, text) => {
  expect(upcoming(fields, '2027-01-01T00:00Z', times.length)).toEqual(times);
  expect(timingOf(fields).minGapSecs()).toBe(gap);
  expect(timingOf(fields).text()).toBe(text);
});

test.each([0, 1.5, 1201])('%s months is refused', (interval) => {
  expect(refusal(() => timingOf({ ...nine, interval_type: 'monthly', interval, days_of_month: [1] }))).toContain(
    '1 to 1200',
  );
});
