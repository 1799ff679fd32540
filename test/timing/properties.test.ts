import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { IANAZone } from 'luxon';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/timing/dates.ts';
import { DST_MISSING, DST_REPEATED, WEEKDAYS } from '../../src/timing/fields.ts';
import { occurrences, timingOf } from './timings.ts';

const ZONES = ['Australia/Lord_Howe', 'Pacific/Chatham', 'America/Havana', 'Antarctica/Troll', 'Africa/Casablanca'];
const offsetAt = (timezone, at) => IANAZone.create(timezone).offset(at);

// Instants at most a day before a clock change, since random ones would seldom meet any.
const eves = ZONES.flatMap((timezone) =>
  Array.from({ length: 730 }, (_, day) => Date.UTC(2023, 0, day))
    .filter((at) => offsetAt(timezone, at) !== offsetAt(timezone, at + DAY))
    .map((eve) => ({ timezone, eve })),
);

const pick = fc.constantFrom;
const some = (...values) => fc.subarray(values, { minLength: 1 });
const joined = (separator, ...parts) => fc.tuple(...parts).map((list) => list.filter(Boolean).join(separator));
const interval = fc.integer({ min: 1, max: 3 });
const times_of_day = some('00:00', '00:30', '01:00', '01:45', '02:00', '02:15', '02:50', '03:00', '03:30', '23:30');
const cron = joined(
  ' ',
  pick('0', '*/20', '15,45', '50', '*/7', 'H'),
  pick('*', '0', '1-3', '2', '22-2', '*/2'),
  pick('* * *', '* * SUN', '* * SAT-MON', 'L * *', '1-7 * +SUN', '15W * *'),
);

const KINDS = {
  cron: fc.record({ cron: fc.oneof(cron, joined(';', cron, cron)) }),
  minutes: fc.record({ interval_type: pick('minutes'), interval: fc.integer({ min: 1, max: 2000 }) }),
  daily: fc.record({ interval_type: pick('daily'), interval, times_of_day }),
  weekly: fc.record({ interval_type: pick('weekly'), interval, times_of_day, days_of_week: some(...WEEKDAYS) }),
  monthly: fc.record({ interval_type: pick('monthly'), interval, times_of_day, days_of_month: some(1, 7, 26, 30, 31) }),
  every: fc.record({
    every: pick('90s', '1h 30m', '7h', '1d', '2d', '1w'),
    start_time: pick(null, '00:00', '02:15', 'Sun 02:50'),
  }),
  rrule: fc.record({
    rrule: joined(
      ';',
      pick('FREQ=MINUTELY;INTERVAL=25', 'FREQ=HOURLY', 'FREQ=DAILY', 'FREQ=WEEKLY;INTERVAL=2', 'FREQ=MONTHLY'),
      pick('', 'BYDAY=SU', 'BYDAY=SA,SU,MO', 'BYDAY=SU;BYSETPOS=1,-1'),
      pick('', 'BYHOUR=0,1,2,3', 'BYHOUR=2;BYMINUTE=15,50'),
      pick('', 'COUNT=40', 'UNTIL=20241006T020000'),
    ),
  }),
  run_at: fc.record({ run_at: fc.integer({ min: Date.UTC(2024, 0), max: Date.UTC(2026, 0) }) }),
};

function scenes(kind) {
  const dst = fc.record({ dst_missing: pick(...DST_MISSING), dst_repeated: pick(...DST_REPEATED) });
  const [lead, age] = [fc.integer({ min: -DAY, max: 6 * HOUR }), fc.nat(3 * 1440)];
  return fc.tuple(kind, dst, pick(...eves), lead, age).map(([timing, settings, { timezone, eve }, early, minutes]) => ({
    fields: { ...timing, ...settings, timezone, start_at: eve - minutes * MINUTE },
    after: eve - early,
  }));
}

function check(kind, property) {
  const walk = ({ fields, after }, fraction) =>
    property({ fields, after, fraction, times: occurrences(timingOf(fields), after, 40) });
  fc.assert(fc.property(scenes(kind), fc.double({ min: 0, max: 1, noNaN: true }), walk), { seed: 4, numRuns: 100 });
}

test.each(Object.entries(KINDS))('%s: from any instant, the next time is the first strictly later', (_name, kind) => {
  check(kind, ({ fields, after, fraction, times }) => {
    const asked = times.map((at, index) => {
      const previous = times[index - 1] ?? after;
      expect(at).toBeGreaterThan(previous);
      return [at - 1, previous + Math.floor((at - 1 - previous) * fraction)];
    });
    // Newest first, so that nothing remembered from one answer can supply the next.
    const answers = asked.toReversed().map((instants) => instants.map((at) => timingOf(fields).next(at)));
    expect(answers.toReversed()).toEqual(times.map((at) => [at, at]));
  });
});

const repeating = Object.entries(KINDS).filter(([name]) => name !== 'run_at');

test.each(repeating)('%s: no gap is below the shortest, clock changes aside', (_name, kind) => {
  check(kind, ({ fields, times }) => {
    const shortest = (timingOf(fields).minGapSecs() ?? Infinity) * 1000;
    const tooSoon = times.filter((at, index) => index > 0 && at - times[index - 1] < shortest);
    const isSteady = (at) =>
      offsetAt(fields.timezone, times[times.indexOf(at) - 1] - 1) === offsetAt(fields.timezone, at);
    expect(tooSoon.filter(isSteady)).toEqual([]);
  });
});

test("the host's zone changes nothing", () => {
  const samples = Object.values(KINDS).flatMap((kind) => fc.sample(scenes(kind), { seed: 5, numRuns: 25 }));
  // A process of its own, so that no answer comes from a cache filled under this zone.
  const script = `
    import { readFileSync } from 'node:fs';
    import { occurrences, timingOf } from '${new URL('timings.ts', import.meta.url)}';
    const samples = JSON.parse(readFileSync(0, 'utf8'));
    const times = samples.map(({ fields, after }) => occurrences(timingOf(fields), after, 10));
    console.log(JSON.stringify({ offset: new Date(2024, 0).getTimezoneOffset(), times }));`;
  const output = execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script], {
    env: { ...process.env, TZ: 'America/St_Johns' },
    input: JSON.stringify(samples),
    encoding: 'utf8',
  });
  const times = samples.map(({ fields, after }) => occurrences(timingOf(fields), after, 10));
  expect(JSON.parse(output)).toEqual({ offset: 210, times });
}, 30_000);
