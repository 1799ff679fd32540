import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { readCron, readInstant, readTimeOfDay, readWeekday, readZone } from '../../src/timing/read.ts';
import { refusal } from './timings.ts';

test.each([
  [' europe/BERLIN\r\n', 'Europe/Berlin'],
  ['asia/kolkata', 'Asia/Kolkata'],
  ['asia/calcutta', 'Asia/Calcutta'],
  ['us/eastern', 'US/Eastern'],
  ['est5edt', 'EST5EDT'],
  ['mst7mdt', 'MST7MDT'],
  ['hst', 'HST'],
  ['cet', 'CET'],
  ['etc/utc', 'Etc/UTC'],
  ['utc', 'UTC'],
  ['america/port-au-prince', 'America/Port-au-Prince'],
  ['utc + 1', 'UTC+1'],
  ['gmt+05:30', 'GMT+05:30'],
  ['-0800', 'UTC-0800'],
])('the zone %j is %s', (text, name) => {
  expect(readZone(text)).toBe(name);
  expect(readZone(name)).toBe(name);
});

test.each([
  ['Europe/Berln', 'Did you mean Europe/Berlin?'],
  ['new york', 'Did you mean America/New_York?'],
  ['BST', 'abbreviation'],
  ['EST', 'Write America/New_York to follow the clocks there, or UTC-5'],
  [' mst ', 'Write America/Denver to follow the clocks there, or UTC-7'],
  ['UTC+15', '14 hours'],
  ['local', 'IANA'],
  ['system', 'IANA'],
  ['', 'IANA'],
])('the zone %j is refused', (text, hint) => {
  expect(refusal(() => readZone(text))).toContain(hint);
});

test.each(['EST', 'MST'])('the zone of a host with TZ=%s can be read', (TZ) => {
  const script = 'Intl.DateTimeFormat().resolvedOptions().timeZone';
  const host = execFileSync(process.execPath, ['-p', script], { env: { TZ }, encoding: 'utf8' }).trim();
  expect(readZone(host)).toBe(host);
});

test('weekdays are names, whole or of three letters', () => {
  expect([' MON ', 'Sunday', 'thu'].map(readWeekday)).toEqual(['monday', 'sunday', 'thursday']);
  expect(refusal(() => readWeekday('1'))).toContain('ambiguous');
  expect(refusal(() => readWeekday('mo'))).toContain('not a day');
});

test.each([
  ['9:00', '09:00'],
  [' 9:30 pm', '21:30'],
  ['12:00 AM', '00:00'],
  ['12 p.m.', '12:00'],
  ['09:00:00', '09:00'],
  ['23:59:59', '23:59:59'],
])('the time of day %j is %s', (text, stored) => {
  expect(readTimeOfDay(text)).toBe(stored);
});

test.each(['', '9', '24:00', '9:60', '9:00:60', '13:00 pm', '0:30 am', '09:00Z'])(
  'the time of day %j is refused',
  (text) => {
    expect(refusal(() => readTimeOfDay(text))).toContain('HH:MM');
  },
);

test.each([
  ['2027-03-01 09:00', 'start', '2027-03-01T08:00:00.000Z'],
  [' 2027-03-01t09:00:00.5z\n', 'end', '2027-03-01T09:00:00.500Z'],
  ['2027-03-01T09:00:00.123456+05:30', 'start', '2027-03-01T03:30:00.123Z'],
  ['2027-03-01 09:00:00 -0800', 'start', '2027-03-01T17:00:00.000Z'],
  ['2027/3/1 9:30 pm UTC', 'start', '2027-03-01T21:30:00.000Z'],
  ['20270301T090000Z', 'start', '2027-03-01T09:00:00.000Z'],
  ['2027-03-28', 'start', '2027-03-27T23:00:00.000Z'],
  ['2027-03-28', 'end', '2027-03-28T21:59:59.999Z'],
  ['2027-03-28 02:30', 'start', '2027-03-28T01:00:00.000Z'],
  ['2027-10-31 02:30', 'end', '2027-10-31T00:30:00.000Z'],
  ['1970-01-01', 'start', '1970-01-01T00:00:00.000Z'],
] as const)('in Berlin, %j at the %s is %s', (text, edge, instant) => {
  expect(new Date(readInstant(text, 'Europe/Berlin', edge)).toISOString()).toBe(instant);
});

test.each([
  ['01/02/2027', 'day or the month'],
  ['1798000000', 'seconds or milliseconds'],
  ['2027-02-29', 'does not exist'],
  ['1969-12-31T23:00Z', '1970 to 9999'],
  ['10000-01-01', '1970 to 9999'],
  ['9999-12-31T23:00-05:00', '1970 to 9999'],
  ['2027-03-01 25:00', 'time of day'],
  ['2027-03-01 09:00+25:00', 'offset'],
  ['2027-03-01 09:00 EST', 'offset'],
  ['tomorrow', 'not a date'],
])('the time %j is refused', (text, hint) => {
  expect(refusal(() => readInstant(text, 'UTC', 'start'))).toContain(hint);
});

test('a cron expression keeps its spelling and loses stray white space', () => {
  expect(readCron('\ufeff 0  9\t* * mon\r\n')).toBe('0 9 * * mon');
});

test.each([
  ['', 'empty'],
  ['0 9 * * *;', 'empty'],
  ['0 9 * *', '4 fields'],
  ['0 0 9 * * * * *', '8 fields'],
  ['30 8 * * ? *', 'Write "30 8 * * ?"'],
  ['0 12 ? * MON 2030', 'Write "0 0 12 ? * MON 2030"'],
  ['? * * * *', 'only in the day'],
  ['cron(0 12 * * ? *)', 'EventBridge'],
  ['rate(5 minutes)', '"every"'],
  ['0 0 9 ? * 2', 'MON or TUE'],
  ['0 0 9 ? * 6#3 *', 'MON or TUE'],
  ['*/90 * * * *', '"every"'],
  ['H/90 * * * *', '"every"'],
  ['*/0 * * * *', '1 or more'],
  ['@every 5m', '"every"'],
  ['@reboot', '"run_at"'],
  ['@often', '@hourly'],
  ['CRON_TZ=UTC 0 9 * * *', '"timezone"'],
  ['0 24 * * *', '0 to 23'],
  ['1,,2 * * * *', 'comma'],
  ['0 0 H(29-31) * *', '1 to 28'],
  ['0 0 L-31 * *', 'L-30'],
  ['0 0 * * 5#6', 'FRI#5'],
  ['0 0 0 * * * 1969', '1970 to 9999'],
  [`${'1,'.repeat(500)}1 * * * *`, '1000 characters'],
])('the expression %j is refused', (text, hint) => {
  expect(refusal(() => readCron(text))).toContain(hint);
});
