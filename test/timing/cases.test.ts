import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TimingError } from '../../src/timing/fields.ts';
import { readCron, readInstant, readWeekday, readZone } from '../../src/timing/read.ts';
import { occurrences, timingOf } from './timings.ts';

// Other projects' test data is not ours to ship, so it is read from beside the repository when it is there.
const folder = new URL('../../../shared/cases/', import.meta.url);
const read = (name) => readFileSync(new URL(name, folder), 'utf8');

function answer({ after, count, ...request }) {
  const timezone = readZone(request.timezone);
  const timing = timingOf({
    ...request,
    timezone,
    cron: request.cron ? readCron(request.cron) : null,
    days_of_week: request.days_of_week?.map(readWeekday) ?? null,
    start_at: readInstant(request.start_at ?? after, timezone, 'start'),
    end_at: request.end_at ? readInstant(request.end_at, timezone, 'end') : null,
  });
  return occurrences(timing, Date.parse(after), count).map((at) => new Date(at).toISOString());
}

describe.skipIf(!existsSync(folder))('cases from other schedulers', () => {
  test('cron and interval cases give their times', () => {
    const cases = readdirSync(folder)
      .filter((name) => name.endsWith('.jsonl'))
      .flatMap((name) => read(name).trim().split('\n'))
      .map((line) => JSON.parse(line))
      .filter(({ request }) => request.cron || request.interval_type);
    expect(cases.length).toBeGreaterThan(0);
    for (const { request, next } of cases) expect.soft(answer(request), JSON.stringify(request)).toEqual(next);
  });

  test('invalid expressions are refused', () => {
    for (const cron of JSON.parse(read('invalid-cron.json')))
      expect.soft(() => readCron(cron), cron).toThrow(TimingError);
  });
});
