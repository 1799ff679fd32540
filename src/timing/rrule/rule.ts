import { DAY_SECS } from '../spread.ts';

export const FREQUENCIES = ['SECONDLY', 'MINUTELY', 'HOURLY', 'DAILY', 'WEEKLY', 'MONTHLY', 'YEARLY'] as const;
/** In the order of `weekdayOf`. */
export const DAY_CODES = ['SU', 'MO', 'TU', 'WE', 'TH', 'FR', 'SA'];

export type Frequency = (typeof FREQUENCIES)[number];

/** The length of a period, for the frequencies whose periods fit in a day. */
export const PERIOD_SECS: Partial<Record<Frequency, number>> = {
  SECONDLY: 1,
  MINUTELY: 60,
  HOURLY: 3600,
  DAILY: DAY_SECS,
};

export interface NthWeekday {
  readonly weekday: number;
  /** 0 for every one; below 0 counts from the end. */
  readonly nth: number;
}

export interface Until {
  /** The last instant if `isUtc`, else the last wall time. */
  readonly time: number;
  readonly isUtc: boolean;
}

/** An RFC 5545 rule. Lists are sorted and distinct, and null where the part is left out. */
export interface Rule {
  readonly frequency: Frequency;
  readonly interval: number;
  readonly count: number | null;
  readonly until: Until | null;
  readonly weekStart: number;
  readonly months: readonly number[] | null;
  readonly weeks: readonly number[] | null;
  readonly yearDays: readonly number[] | null;
  readonly monthDays: readonly number[] | null;
  readonly weekdays: readonly NthWeekday[] | null;
  readonly hours: readonly number[] | null;
  readonly minutes: readonly number[] | null;
  readonly seconds: readonly number[] | null;
  readonly positions: readonly number[] | null;
}

/** Whether it has any BY part other than BYSETPOS. */
export function hasByPart({ months, weeks, yearDays, monthDays, weekdays, hours, minutes, seconds }: Rule): boolean {
  return (months ?? weeks ?? yearDays ?? monthDays ?? weekdays ?? hours ?? minutes ?? seconds) !== null;
}

/** Whether an ordinal weekday, such as 2MO, is counted within the year rather than the month. */
export function countsWeekdaysInYear(rule: Rule): boolean {
  return rule.frequency === 'YEARLY' && rule.months === null;
}

/** Takes from the wall time of the start whatever the rule needs and does not say. */
export function completeRule(rule: Rule, start: number): Rule {
  const date = new Date(start);
  const { frequency } = rule;
  const periodSecs = PERIOD_SECS[frequency] ?? DAY_SECS;
  const lacksDay = (rule.yearDays ?? rule.monthDays ?? rule.weekdays) === null;
  const needsWeekday = lacksDay && (frequency === 'WEEKLY' || rule.weeks !== null);
  const needsDate = lacksDay && !needsWeekday && (frequency === 'MONTHLY' || frequency === 'YEARLY');
  return {
    ...rule,
    months: rule.months ?? (needsDate && frequency === 'YEARLY' ? [date.getUTCMonth() + 1] : null),
    monthDays: needsDate ? [date.getUTCDate()] : rule.monthDays,
    weekdays: needsWeekday ? [{ weekday: date.getUTCDay(), nth: 0 }] : rule.weekdays,
    hours: rule.hours ?? (periodSecs > 3600 ? [date.getUTCHours()] : null),
    minutes: rule.minutes ?? (periodSecs > 60 ? [date.getUTCMinutes()] : null),
    seconds: rule.seconds ?? (periodSecs > 1 ? [date.getUTCSeconds()] : null),
  };
}
