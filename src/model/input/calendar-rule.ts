import type ICAL from 'ical.js';
import { dayNumber } from '../../timing/calendar-days.ts';
import { DAY, dayOf, firstDayOf, januaryOf, monthOf, yearOf } from '../../timing/dates.ts';
import { parseRule } from '../../timing/rrule/parse.ts';
import { completeRule } from '../../timing/rrule/rule.ts';
import { seriesOf } from '../../timing/rrule/series.ts';

const YEARS_BACK = 10;
const YEARS_AHEAD = 30;
const PERIOD_DAYS: Record<string, number> = { DAILY: 1, WEEKLY: 7, MONTHLY: 30, YEARLY: 365 };

/** The days to which recurring events are expanded. */
interface Horizon {
  first: number;
  last: number;
}

export function horizonAt(now: number): Horizon {
  const year = yearOf(monthOf(dayOf(now)));
  return { first: firstDayOf(januaryOf(year - YEARS_BACK)), last: firstDayOf(januaryOf(year + YEARS_AHEAD + 1)) - 1 };
}

function lastDayOf(rule: ICAL.Recur, horizon: Horizon): number {
  return rule.until ? Math.min(dayNumber(rule.until.toString().slice(0, 10)), horizon.last) : horizon.last;
}

/** About how many days must be looked at to expand the rule; NaN if it does not step by days or more. */
export function costOf(rule: ICAL.Recur, start: number, horizon: Horizon): number {
  const days = Math.max(lastDayOf(rule, horizon) - start, 1);
  const periods = days / (PERIOD_DAYS[rule.freq] ?? Number.NaN);
  if (Number.isNaN(periods) || Object.keys(rule.parts).length === 0) return periods;
  return rule.freq === 'YEARLY' && rule.parts.BYMONTH ? (days * rule.parts.BYMONTH.length) / 12 : days;
}

/** The iterator of ical.js is not used, as it never returns from a daily rule that matches no date. */
export function expand(written: ICAL.Recur, start: number, horizon: Horizon): number[] {
  // RFC 5545 has the parts below a day ignored for an all-day event.
  const rule = parseRule(written.toString().replace(/;(UNTIL|BYHOUR|BYMINUTE|BYSECOND)=[^;]*/g, ''));
  const from = start * DAY;
  const series = seriesOf(rule, completeRule(rule, from), from);
  const last = Math.min(
    lastDayOf(written, horizon) * DAY,
    rule.count === null ? Infinity : series.nth(from, rule.count),
  );
  const days: number[] = [];
  for (let at = series.seek(Math.max(from, horizon.first * DAY)); at <= last; at = series.seek(at + DAY)) {
    days.push(dayOf(at));
  }
  return days;
}
