import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { RRuleTemporal } from 'rrule-temporal';
import { expect, test } from 'vitest';
import { readInstant } from '../../src/timing/read.ts';
import { readRrule, rruleRecurrence } from '../../src/timing/rrule/recurrence.ts';
import { NO_TIMING, refusal } from './timings.ts';

// A Monday.
const START = '2027-01-04T09:00Z';

function recurrence(rule, start = START, timezone = 'UTC') {
  return rruleRecurrence(readRrule(rule), { ...NO_TIMING, timezone, start_at: readInstant(start, timezone, 'start') });
}

function take({ seek }, from, count) {
  const found = [];
  for (let at = seek(from); at !== Infinity && found.length < count; at = seek(at + 1)) found.push(at);
  return found;
}

const utc = (times) => times.map((time) => Date.parse(`${time}Z`));

test.each([
  ['FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;COUNT=2', ['2027-01-29T09:00', '2027-02-26T09:00']],
  ['FREQ=WEEKLY;INTERVAL=2;BYDAY=TU;UNTIL=20270119', ['2027-01-05T09:00', '2027-01-19T09:00']],
  ['FREQ=WEEKLY;INTERVAL=2;BYDAY=SU;WKST=SU;COUNT=1', ['2027-01-17T09:00']],
  ['FREQ=YEARLY;BYWEEKNO=53;COUNT=1', ['2032-12-27T09:00']],
  ['FREQ=MONTHLY;BYMONTHDAY=31;COUNT=2', ['2027-01-31T09:00', '2027-03-31T09:00']],
  [
    'FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=29;BYDAY=MO;COUNT=3',
    ['2044-02-29T09:00', '2072-02-29T09:00', '2112-02-29T09:00'],
  ],
  ['FREQ=YEARLY;INTERVAL=2147483647', ['2027-01-04T09:00']],
  ['FREQ=DAILY;INTERVAL=2147483647;COUNT=3', ['2027-01-04T09:00']],
  ['FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30', []],
  ['FREQ=DAILY;INTERVAL=7;BYDAY=TU', []],
  ['FREQ=SECONDLY;INTERVAL=194;BYSECOND=1', []],
  ['FREQ=WEEKLY;BYDAY=MO;BYSETPOS=2', []],
])('%s', (rule, times) => {
  expect(take(recurrence(rule), Date.parse(START), 5)).toEqual(utc(times));
});

test('a large COUNT runs out at the right second, ten years on', () => {
  const rule = recurrence(`FREQ=SECONDLY;BYDAY=MO;COUNT=${522 * 86_400 + 1}`, '2017-01-02');
  expect(take(rule, Date.parse('2026-12-28T23:59:59Z'), 5)).toEqual(utc(['2026-12-28T23:59:59', '2027-01-04T00:00']));
});

test('a rule runs backwards in phase, unless it has COUNT', () => {
  const before = Date.parse('2026-12-10T00:00Z');
  expect(recurrence('FREQ=WEEKLY;INTERVAL=2').seek(before)).toBe(Date.parse('2026-12-21T09:00Z'));
  expect(recurrence('FREQ=WEEKLY;INTERVAL=2;COUNT=3').seek(before)).toBe(Date.parse(START));
});

test('a start within a second loses none of COUNT', () => {
  const rule = recurrence('FREQ=DAILY;COUNT=2', '2027-01-04T09:00:00.5Z');
  expect(take(rule, 0, 5)).toEqual(utc(['2027-01-05T09:00', '2027-01-06T09:00']));
});

test('a time that the clock skips runs when the gap ends', () => {
  const rule = recurrence('FREQ=DAILY;COUNT=3', '2027-03-27 02:30', 'Europe/Berlin');
  expect(take(rule, 0, 5)).toEqual(utc(['2027-03-27T01:30', '2027-03-28T01:00', '2027-03-29T00:30']));
});

test.each([
  ['FREQ=SECONDLY', 1],
  ['FREQ=DAILY;BYSECOND=0,30', 30],
  ['FREQ=HOURLY;INTERVAL=5;BYHOUR=0,23', 25 * 3600],
  ['FREQ=MONTHLY;BYMONTHDAY=1,-1;BYHOUR=0,23', 3600],
  ['FREQ=MONTHLY', 28 * 86_400],
  ['FREQ=MONTHLY;COUNT=2', 31 * 86_400],
  ['FREQ=SECONDLY;COUNT=1', Infinity],
  ['FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30;BYSECOND=0,1', Infinity],
])('the shortest gap of %s is %d', (rule, gap) => {
  expect(recurrence(rule).minGap()).toBe(gap);
});

test.each([
  ['FREQ=WEEKLY;INTERVAL=2;BYDAY=TU', 'Every 2 weeks on Tuesday at 09:00, counted from 2027-01-04'],
  ['FREQ=YEARLY;BYMONTH=11;BYDAY=4TH', 'Every year on the 4th Thursday of the month in November at 09:00'],
  [
    'FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1',
    'Every month on Monday through Friday at 09:00, taking only the last of those times in each month',
  ],
  [
    'FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13;UNTIL=20300101T000000Z',
    'Every month on Friday when that is also the 13th day of the month at 09:00, until 2030-01-01 00:00 UTC',
  ],
  [
    'FREQ=MINUTELY;BYHOUR=9,10,11;COUNT=5',
    'Every minute during hours 9 through 11, 5 times, counted from 2027-01-04 09:00',
  ],
])('%s in words', (rule, text) => {
  expect(recurrence(rule).text()).toBe(`${text} (UTC)`);
});

test.each([
  'RRULE:FREQ=WEEKLY;BYDAY=MO,TU',
  '\uFEFF rrule: freq = weekly; byday=mo, tu;\r\n',
  'FREQ=WEEKLY;BYD\r\n AY=MO,TU',
  'FREQ=WEEKLY;\nBYDAY=MO,TU',
])('%j is tidied', (typed) => {
  expect(readRrule(typed)).toBe('FREQ=WEEKLY;BYDAY=MO,TU');
});

test.each([
  ['', 'needs FREQ'],
  ['DTSTART:20270104T090000Z\r\nRRULE:FREQ=DAILY', 'start_at'],
  ['RRULE:FREQ=DAILY\nEXDATE:20270105T090000Z', 'calendar'],
  ['RRULE:FREQ=DAILY\nRRULE:FREQ=WEEKLY', 'more than one rule'],
  ['FREQ=DAILY,COUNT=2', 'semicolons'],
  ['FREQ=DAILY;BYEASTER=0', 'The parts are'],
  ['FREQ=DAILY;BYHOUR=25', '0 to 23'],
  ['FREQ=DAILY;BYHOUR=1 2', '0 to 23'],
  ['FREQ=DAILY;BYHOUR=1;BYHOUR=2', 'twice'],
  ['FREQ=DAILY;INTERVAL=0', 'from 1'],
  ['FREQ=DAILY;BYDAY=MON', 'are written'],
  ['FREQ=DAILY;UNTIL=20270230', '20270301T090000Z'],
  ['FREQ=DAILY;UNTIL=2027-03-01T09:00-05', '20270301T090000Z'],
  ['FREQ=DAILY;COUNT=2;UNTIL=20280101', 'end_at'],
  ['FREQ=MONTHLY;BYMONTHDAY=0', 'from the end'],
  ['FREQ=MONTHLY;BYWEEKNO=2', 'FREQ=YEARLY'],
  ['FREQ=MONTHLY;BYYEARDAY=2', 'FREQ=YEARLY'],
  ['FREQ=MONTHLY;BYSETPOS=1', 'another BY part'],
  ['FREQ=WEEKLY;BYMONTHDAY=2', 'FREQ=MONTHLY'],
  ['FREQ=WEEKLY;BYDAY=2MO', 'INTERVAL=2'],
  ['FREQ=YEARLY;BYWEEKNO=2;BYDAY=2MO', 'the day alone'],
  ['FREQ=SECONDLY;INTERVAL=86402;BYSECOND=1', 'rounder'],
])('%j is refused', (rule, advice) => {
  expect(refusal(() => readRrule(rule))).toContain(advice);
});

test('times, COUNT and the shortest gap agree with rrule-temporal', () => {
  const part = (name, ...values) =>
    fc.option(
      fc.subarray(values, { minLength: 1 }).map((list) => `${name}=${list}`),
      { freq: 2 },
    );
  const byDay = part('BYDAY', 'MO', 'WE', 'SA', 'SU');
  const byMonth = part('BYMONTH', 1, 3, 8, 12);
  const byHour = part('BYHOUR', 0, 9, 23);
  const of = (frequency, ...parts) => fc.tuple(fc.constant(`FREQ=${frequency}`), ...parts);
  const rules = fc.oneof(
    of('YEARLY', fc.constantFrom('BYYEARDAY=1,60,-1', 'BYDAY=20MO,-1SU', 'BYMONTH=2,3;BYMONTHDAY=-1,29'), byHour),
    of('MONTHLY', part('BYDAY', '1MO', '-2FR', '5SU'), byHour),
    of('MONTHLY', fc.constant('BYDAY=MO,TU,FR'), part('BYSETPOS', 1, 4, -1, -3), byHour),
    of('WEEKLY', byDay, byMonth, byHour, fc.constantFrom('WKST=SU', 'WKST=MO', 'WKST=TH')),
    of('DAILY', byMonth, byHour, part('BYMINUTE', 0, 59)),
    of('HOURLY', byDay, part('BYMINUTE', 0, 59)),
    of('MINUTELY', part('BYSECOND', 0, 45)),
  );
  const starts = fc.integer({ min: 1e9, max: 4e9 }).map((seconds) => new Date(seconds * 1000).toISOString());
  fc.assert(
    fc.property(rules, fc.constantFrom(1, 2, 5), starts, (parts, interval, start) => {
      const rule = `${parts.filter(Boolean).join(';')};INTERVAL=${interval};COUNT=20`;
      const rruleString = `DTSTART:${start.replace(/[-:]|\.000/g, '')}\nRRULE:${rule}`;
      const theirs = new RRuleTemporal({ rruleString }).all().map((time) => time.epochMilliseconds);
      const ours = recurrence(rule, start);
      expect(take(ours, 0, 30)).toEqual(theirs);
      expect(ours.minGap()).toBe(Math.min(...theirs.slice(1).map((at, index) => at - theirs[index])) / 1000);
    }),
    { seed: 1, numRuns: 300 },
  );
});

// Other projects' test data is read from beside the repository when it is there.
const folder = new URL('../../../shared/cases/', import.meta.url);

if (existsSync(folder)) {
  test('cases from other libraries give their times', () => {
    const cases = ['dateutil.jsonl', 'timing.jsonl']
      .flatMap((name) => readFileSync(new URL(name, folder), 'utf8').trim().split('\n'))
      .map((line) => JSON.parse(line))
      .filter(({ request }) => request.rrule);
    expect(cases.length).toBeGreaterThan(0);
    for (const { request, next } of cases) {
      const { rrule, start_at, timezone, after, count } = request;
      const from = Math.max(Date.parse(after) + 1, readInstant(start_at, timezone, 'start'));
      expect.soft(take(recurrence(rrule, start_at, timezone), from, count), rrule).toEqual(next.map(Date.parse));
    }
  });
}
