import { firstDayOf, januaryOf, modulo, monthOf, weekdayOf, yearOf } from '../dates.ts';
import { countsWeekdaysInYear, type Rule } from './rule.ts';

/** The days from `first` up to, but not including, `end`. */
export interface Span {
  readonly first: number;
  readonly end: number;
}

export function yearSpan(year: number): Span {
  return { first: firstDayOf(januaryOf(year)), end: firstDayOf(januaryOf(year + 1)) };
}

/** Tells whether a day passes the rule's BY parts. */
export function dayTest(rule: Rule): (day: number) => boolean {
  const { months, weeks, yearDays, monthDays, weekdays } = rule;
  const inYear = countsWeekdaysInYear(rule);
  // Days are mostly asked about in order, so the month is kept from one to the next.
  let month: Span = { first: 0, end: 0 };
  let year = month;
  let monthPasses = false;

  return (day: number): boolean => {
    if (day < month.first || day >= month.end) {
      const number = monthOf(day);
      month = { first: firstDayOf(number), end: firstDayOf(number + 1) };
      if (day < year.first || day >= year.end) year = yearSpan(yearOf(number));
      monthPasses = months?.includes(modulo(number, 12) + 1) ?? true;
    }
    if (!monthPasses) return false;
    if (monthDays && !isListed(monthDays, day, month, 1)) return false;
    if (yearDays && !isListed(yearDays, day, year, 1)) return false;
    const today = weekdayOf(day);
    const span = inYear ? year : month;
    if (weekdays?.some(({ weekday, nth }) => weekday === today && (!nth || isListed([nth], day, span, 7))) === false) {
      return false;
    }
    if (!weeks) return true;
    // A week belongs to the year that holds its fourth day.
    const fourth = day - modulo(today - rule.weekStart, 7) + 3;
    return isListed(weeks, fourth, yearSpan(yearOf(monthOf(fourth))), 7);
  };
}

/** Whether the day's place in the span, counted in steps from either end, is among the places. */
function isListed(places: readonly number[], day: number, { first, end }: Span, step: number): boolean {
  return places.includes(Math.floor((day - first) / step) + 1) || places.includes(Math.floor((day - end) / step));
}
