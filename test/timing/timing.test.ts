import { expect, test } from 'vitest';
import { compileTiming } from '../../src/timing/timing.ts';
import { NO_TIMING, upcoming } from './timings.ts';

test('fields without a timing compile to null', () => {
  expect(compileTiming(NO_TIMING, 'report')).toBeNull();
});

test('both bounds are inclusive', () => {
  const bounds = { start_at: Date.parse('2027-02-01T09:00Z'), end_at: Date.parse('2027-02-02T09:00Z') };
  expect(upcoming({ cron: '0 9 * * *', ...bounds }, '2027-01-01T00:00Z', 5)).toEqual([
    '2027-02-01 09:00',
    '2027-02-02 09:00',
  ]);
});

test('time ends with the year 9999', () => {
  expect(upcoming({ cron: '@daily', timezone: 'Asia/Tokyo' }, '9999-12-31T00:00Z', 5)).toEqual(['9999-12-31 15:00']);
});
