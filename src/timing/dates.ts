// A wall time is what a local clock shows, written as the epoch milliseconds at which a UTC clock shows the same.
// Days and months are numbered from January 1970, so that stepping through them is plain arithmetic.

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const FIRST_YEAR = 1970;
export const LAST_YEAR = 9999;
export const LAST_INSTANT = Date.UTC(LAST_YEAR + 1, 0, 1) - 1;

/** The remainder, never negative. */
export function modulo(value: number, divisor: number): number {
  return value - Math.floor(value / divisor) * divisor;
}

/** The first of `origin + k * step`, for any whole k, that is at or after `from`. */
export function alignUp(from: number, origin: number, step: number): number {
  return from + modulo(origin - from, step);
}

export function dayOf(wall: number): number {
  return Math.floor(wall / DAY);
}

/** 0 is Sunday, as in cron. */
export function weekdayOf(day: number): number {
  return modulo(day + 4, 7);
}

export function monthOf(day: number): number {
  const date = new Date(day * DAY);
  return (date.getUTCFullYear() - FIRST_YEAR) * 12 + date.getUTCMonth();
}

export function yearOf(month: number): number {
  return FIRST_YEAR + Math.floor(month / 12);
}

export function januaryOf(year: number): number {
  return (year - FIRST_YEAR) * 12;
}

export function firstDayOf(month: number): number {
  return Date.UTC(FIRST_YEAR, month, 1) / DAY;
}

/** In days. */
export function lengthOf(month: number): number {
  return firstDayOf(month + 1) - firstDayOf(month);
}
