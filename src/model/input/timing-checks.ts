import type { IntervalType, TimingFields } from '../../timing/fields.ts';
import { LIMITS } from '../limits.ts';
import type { Faults } from './faults.ts';

/** Each of these is a timing by itself. */
export const TIMINGS = ['cron', 'interval_type'] as const;

const DAY_SECS = 86_400;
const UNIT_SECS = { minutes: 60, daily: DAY_SECS, weekly: 7 * DAY_SECS, monthly: (365.25 * DAY_SECS) / 12 };

/** The fields that some interval types need and the others forbid, with the database's name for that rule. */
export const INTERVAL_PARTS = [
  {
    field: 'minutes_are_from_completion_time',
    types: ['minutes'] as IntervalType[],
    check: 'schedule_minutes_sets_minutes_are_from_completion_time',
    example: 'false',
  },
  {
    field: 'days_of_week',
    types: ['weekly'] as IntervalType[],
    check: 'schedule_weekly_sets_days_of_week',
    example: '["monday"]',
  },
  {
    field: 'days_of_month',
    types: ['monthly'] as IntervalType[],
    check: 'schedule_monthly_sets_days_of_month',
    example: '[1, 15]',
  },
  {
    field: 'times_of_day',
    types: ['daily', 'weekly', 'monthly'] as IntervalType[],
    check: 'schedule_on_days_sets_time_of_day',
    example: '["09:00"]',
  },
] as const;

function checkTrigger(fields: TimingFields, hasParent: boolean, faults: Faults): void {
  const timings = TIMINGS.filter((timing) => fields[timing] !== null);
  if (timings.length > 1) {
    const detail = `A schedule has one timing at most, and this has "${timings.join('" and "')}". Remove one.`;
    faults.add('', 'schedule_has_trigger', detail);
  }
  // A lone interval, or a misspelt field, is an attempt at a trigger and has a fault of its own.
  if (timings.length > 0 || hasParent || fields.interval !== null) return;
  if ([...TIMINGS, 'run_after_schedule_id'].some((field) => faults.at(`/${field}`))) return;
  const detail = `Nothing starts this schedule. Give it a timing ("${TIMINGS.join('" or "')}") or "run_after_schedule_id".`;
  faults.add('', 'schedule_has_trigger', detail);
}

function checkInterval({ interval, interval_type: type }: TimingFields, faults: Faults): void {
  if (faults.at('/interval')) return;
  if (interval !== null && interval <= 0) {
    faults.add('/interval', 'schedule_interval_positive', '"interval" must be 1 or more.');
  }
  if (faults.at('/interval_type')) return;
  const together = 'schedule_interval_type_and_interval_set_together';
  if (type === null) {
    if (interval === null) return;
    faults.add('/interval_type', together, '"interval" needs an "interval_type": minutes, daily, weekly or monthly.');
  } else if (interval === null) {
    faults.add('/interval', together, `"interval_type": "${type}" needs an "interval", such as 15.`);
  } else if (interval * UNIT_SECS[type] > LIMITS.intervalSecs) {
    const most = Math.floor(LIMITS.intervalSecs / UNIT_SECS[type]);
    faults.add('/interval', 'out_of_range', `An interval is 100 years at most, which for ${type} is ${most}.`);
  }
}

/** The seven rules that the database holds too, under the same names. */
export function checkTiming(fields: TimingFields, hasParent: boolean, faults: Faults): void {
  checkTrigger(fields, hasParent, faults);
  checkInterval(fields, faults);
  if (faults.at('/interval_type')) return;
  const type = fields.interval_type;
  for (const { field, types, check, example } of INTERVAL_PARTS) {
    const needed = type !== null && types.includes(type);
    if (needed === (fields[field] !== null) || faults.at(`/${field}`)) continue;
    const detail = needed
      ? `A ${type} schedule needs "${field}" with one entry or more, such as ${example}.`
      : `"${field}" is only for an "interval_type" of ${types.join(', ')}. Remove it, or change the timing.`;
    faults.add(`/${field}`, check, detail);
  }
}
