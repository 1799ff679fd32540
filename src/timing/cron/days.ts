import { firstDayOf, januaryOf, LAST_YEAR, modulo, monthOf, weekdayOf, yearOf } from '../dates.ts';
import { memoise } from '../memoise.ts';
import type { Seek } from '../wall-time.ts';
import { FIELDS, invalidItem, listValues, splitItem, YEAR } from './field.ts';

/** `15W`, `L`, `L-2`, `LW` or `L-2W`. */
export interface SpecialDate {
  /** The date, or with `fromEnd` the days before the last. */
  readonly count: number;
  readonly fromEnd: boolean;
  readonly nearestWeekday: boolean;
}

/** `5#3` or `5L`. */
export interface SpecialWeekday {
  readonly weekday: number;
  readonly nth: number | 'last';
}

export interface YearRange {
  readonly from: number;
  readonly to: number;
  readonly step: number;
}

/** The day-of-month, month, weekday and year fields. A null field allows anything. */
interface DayFields {
  readonly dates: { readonly plain: readonly number[]; readonly special: readonly SpecialDate[] } | null;
  readonly weekdays: { readonly plain: readonly number[]; readonly special: readonly SpecialWeekday[] } | null;
  /** Whether a day must match both of the above, and not just either. */
  readonly needsBoth: boolean;
  readonly months: readonly number[];
  readonly years: readonly YearRange[] | null;
}

export interface CronDays extends DayFields {
  readonly source: string;
  /** The matching dates for each shape of month, as bits: the lowest is the 1st. */
  readonly masks: readonly number[];
  readonly seek: Seek;
}

/** A month's length and first weekday decide which of its dates match. There are 28 such shapes. */
export function shapeOf(month: number): number {
  const first = firstDayOf(month);
  return (firstDayOf(month + 1) - first - 28) * 7 + weekdayOf(first);
}

export function hasYear({ years }: DayFields, year: number): boolean {
  return years?.some(({ from, to, step }) => year >= from && year <= to && (year - from) % step === 0) ?? true;
}

type DateFields = Pick<DayFields, 'dates' | 'weekdays' | 'needsBoth'>;

/** Takes the day-of-month and weekday fields. Far fewer pairs of these are written than sets of all four. */
const parseDates = memoise(2000, (source: string): DateFields & Pick<CronDays, 'masks'> => {
  const [dates = '', weekdays = ''] = source.split(' ');
  const fields: DateFields = {
    dates: parseList('dayOfMonth', dates, specialDate),
    weekdays: parseList('dayOfWeek', weekdays.replace(/^\+/, ''), specialWeekday),
    needsBoth: weekdays.startsWith('+'),
  };
  const masks: number[] = [];
  for (let shape = 0; shape < 28; shape++) masks.push(matchingDates(fields, 28 + Math.floor(shape / 7), shape % 7));
  return { ...fields, masks };
});

/** Takes the four fields, upper-cased, with H resolved and a space between them. */
export const parseDays = memoise(2000, (source: string): CronDays => {
  const [dateField = '', monthField = '', weekdayField = '', yearField = ''] = source.split(' ');
  const { dates, weekdays, needsBoth, masks } = parseDates(`${dateField} ${weekdayField}`);
  const months = listValues('month', monthField);
  const canFire = months.some((month) => shapesOf(masks, month).some((mask) => mask !== 0));
  const days: CronDays = {
    dates,
    weekdays,
    needsBoth,
    months,
    years: yearField === '*' ? null : yearField.split(',').map(yearRange),
    source,
    masks,
    seek: (from: number): number => (canFire ? seekDay(days, masks, from) : Infinity),
  };
  return days;
});

function shapesOf(masks: readonly number[], month: number): number[] {
  if (month === 2) return masks.slice(0, 14);
  return [4, 6, 9, 11].includes(month) ? masks.slice(14, 21) : masks.slice(21);
}

function seekDay(fields: DayFields, masks: readonly number[], from: number): number {
  const startMonth = monthOf(from);
  // East of Greenwich, the last instants of the last year fall in the next one.
  for (let year = yearOf(startMonth); year <= LAST_YEAR + 1; year++) {
    if (!hasYear(fields, year)) continue;
    for (const monthOfYear of fields.months) {
      const month = januaryOf(year) + monthOfYear - 1;
      if (month < startMonth) continue;
      const first = firstDayOf(month);
      const passed = Math.max(0, from - first);
      const left = (masks[shapeOf(month)] ?? 0) >> passed;
      if (left !== 0) return first + passed + 31 - Math.clz32(left & -left);
    }
  }
  return Infinity;
}

function matchingDates({ dates, weekdays, needsBoth }: DateFields, length: number, firstWeekday: number): number {
  const bit = (date: number): number => (date >= 1 && date <= length ? 1 << (date - 1) : 0);
  const firstOn = (weekday: number): number => 1 + modulo(weekday - firstWeekday, 7);
  const everyDate = 2 ** length - 1;

  let byDate = dates ? 0 : everyDate;
  for (const date of dates?.plain ?? []) byDate |= bit(date);
  for (const { count, fromEnd, nearestWeekday } of dates?.special ?? []) {
    const date = fromEnd ? length - count : count;
    if (bit(date) !== 0) byDate |= bit(nearestWeekday ? nearestWorkingDate(date, length, firstWeekday) : date);
  }

  let byWeekday = weekdays ? 0 : everyDate;
  for (const weekday of weekdays?.plain ?? []) {
    for (let date = firstOn(weekday); date <= length; date += 7) byWeekday |= bit(date);
  }
  for (const { weekday, nth } of weekdays?.special ?? []) {
    const first = firstOn(weekday);
    byWeekday |= bit(first + 7 * (nth === 'last' ? Math.floor((length - first) / 7) : nth - 1));
  }
  return dates && weekdays && !needsBoth ? byDate | byWeekday : byDate & byWeekday;
}

/** The nearest Monday to Friday that is in the same month. */
function nearestWorkingDate(date: number, length: number, firstWeekday: number): number {
  const weekday = (firstWeekday + date - 1) % 7;
  if (weekday === 6) return date === 1 ? 3 : date - 1;
  if (weekday === 0) return date === length ? date - 2 : date + 1;
  return date;
}

function parseList<Special>(
  name: 'dayOfMonth' | 'dayOfWeek',
  list: string,
  parseSpecial: (item: string) => Special | null,
): { plain: readonly number[]; special: Special[] } | null {
  if (list === '*' || list === '?') return null;
  const plain: string[] = [];
  const special: Special[] = [];
  for (const item of new Set(list.split(','))) {
    const parsed = parseSpecial(item);
    if (parsed === null) plain.push(item);
    else special.push(parsed);
  }
  return { plain: plain.length > 0 ? listValues(name, plain.join()) : [], special };
}

function specialDate(item: string): SpecialDate | null {
  const match = /^(?:(\d+)W|L(?:-(\d+))?W?)$/.exec(item);
  if (!match) return null;
  const fromEnd = match[1] === undefined;
  const count = Number(match[1] ?? match[2] ?? 0);
  if (fromEnd ? count > 30 : count < 1 || count > 31) throw invalidItem(FIELDS.dayOfMonth, item);
  return { count, fromEnd, nearestWeekday: item.endsWith('W') };
}

function specialWeekday(item: string): SpecialWeekday | null {
  const [, day, nth] = /^(\d+|[A-Z]{3})(?:L|#0*([1-5]))$/.exec(item) ?? [];
  if (day === undefined) return null;
  const [weekday = 0] = listValues('dayOfWeek', day);
  return { weekday, nth: nth === undefined ? 'last' : Number(nth) };
}

function yearRange(item: string): YearRange {
  const written = splitItem(YEAR, item);
  const from = Number(written.from ?? YEAR.min);
  const isOneYear = written.from !== undefined && written.step === undefined;
  const to = Number(written.to ?? (isOneYear ? from : YEAR.max));
  if (!(YEAR.min <= from && from <= to && to <= YEAR.max)) throw invalidItem(YEAR, item);
  return { from, to, step: written.step ?? 1 };
}
