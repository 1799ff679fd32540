import { DAY, HOUR, MINUTE, SECOND } from '../timing/dates.ts';

const UNITS = [
  ['y', 365 * DAY],
  ['d', DAY],
  ['h', HOUR],
  ['m', MINUTE],
  ['s', SECOND],
] as const;

/** The largest unit and the one below it: `2h 5m`. */
export function span(ms: number): string {
  const at = UNITS.findIndex(([, length]) => ms >= length);
  const [[unit, length] = ['ms', 1], below] = at < 0 ? [] : UNITS.slice(at);
  const rest = below ? Math.floor((ms % length) / below[1]) : 0;
  return `${Math.floor(ms / length)}${unit}${rest > 0 ? ` ${rest}${below?.[0]}` : ''}`;
}

export function relative(instant: number, now: number): string {
  if (Math.abs(instant - now) < SECOND) return 'now';
  return instant > now ? `in ${span(instant - now)}` : `${span(now - instant)} ago`;
}

/** `Mon 2027-01-04 09:00:00`, from a wall time in milliseconds. */
export function wallText(wall: number): string {
  const date = new Date(wall);
  return `${date.toUTCString().slice(0, 3)} ${date.toISOString().replace('T', ' ').slice(0, -5)}`;
}

/** One of the API's times, in the zone of this process and from now. */
export function localTime(time: string | null, now: number): string | null {
  if (time === null) return null;
  const date = new Date(time);
  return `${wallText(date.getTime() - date.getTimezoneOffset() * MINUTE)} (${relative(date.getTime(), now)})`;
}
