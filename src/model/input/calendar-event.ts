import type ICAL from 'ical.js';
import { dateText, dayNumber } from '../../timing/calendar-days.ts';
import { TimingError } from '../../timing/fields.ts';
import { DAY_SECS } from '../../timing/spread.ts';
import { quote } from './faults.ts';

export const MOST_HOLIDAYS = 20_000;

/** An all-day event, in day numbers. */
interface Holiday {
  start: number;
  length: number;
  rules: ICAL.Recur[];
  added: number[];
  removed: number[];
}

// ical.js leaves "T::" on a date that lacks VALUE=DATE.
const DATE_VALUE = /^(\d{4}-\d\d-\d\d)(?:T::|T(\d\d:\d\d):\d\dZ?)?$/;

export function eventFault(event: ICAL.Component, code: string, fault: string): TimingError {
  const name = event.getFirstPropertyValue('summary') ?? event.getFirstPropertyValue('uid');
  return new TimingError(code, `${name === null ? 'An event' : `The event ${quote(String(name))}`} ${fault}`);
}

function timed(event: ICAL.Component): TimingError {
  const fault = 'has a time of day, and a calendar closes only whole days. Make it an all-day event, or remove it.';
  return eventFault(event, 'timed_event', fault);
}

/** Reads the values as written, since ical.js would turn 30 February into a day in March. */
export function daysOf(event: ICAL.Component, property: string): number[] {
  const values: unknown[] = event.getAllProperties(property).flatMap((each) => each.toJSON().slice(3));
  return values.map((value) => {
    const [, date = '', time = '00:00'] = DATE_VALUE.exec(String(value).trim()) ?? [];
    const day = dayNumber(date);
    if (Number.isNaN(day) || dateText(day) !== date) {
      const fault = `has a ${property.toUpperCase()} that is not a date. Write year, month and day, as in 20271224.`;
      throw eventFault(event, 'invalid_event', fault);
    }
    // Some programs write an all-day event as midnight to midnight, or to 23:59.
    if (time === '23:59' && property === 'dtend') return day + 1;
    if (time !== '00:00') throw timed(event);
    return day;
  });
}

function lengthOf(event: ICAL.Component, start: number): number {
  const [end] = daysOf(event, 'dtend');
  if (end !== undefined) return end - start;
  const duration = event.getFirstPropertyValue('duration') as ICAL.Duration | null;
  return duration === null ? 1 : duration.toSeconds() / DAY_SECS;
}

/** Null for an event that is cancelled. */
export function readEvent(event: ICAL.Component): Holiday | null {
  if (event.hasProperty('exrule') || event.getFirstProperty('recurrence-id')?.getParameter('range')) {
    throw eventFault(event, 'unsupported_event', 'uses EXRULE or RANGE. List its exceptions with EXDATE instead.');
  }
  if (/^\s*cancell?ed\s*$/i.test(String(event.getFirstPropertyValue('status')))) return null;
  const [start] = daysOf(event, 'dtstart');
  if (start === undefined) throw eventFault(event, 'invalid_event', 'has no date. Give it a DTSTART.');
  const length = lengthOf(event, start);
  if (length < 0) throw eventFault(event, 'invalid_event', 'ends before it starts. Correct its DTEND or DURATION.');
  if (!Number.isInteger(length)) throw timed(event);
  return {
    start,
    // DTEND is the day after the last, but many files repeat DTSTART there for a single day.
    length: Math.max(length, 1),
    rules: event.getAllProperties('rrule').map((rule) => rule.getFirstValue() as ICAL.Recur),
    added: daysOf(event, 'rdate'),
    removed: daysOf(event, 'exdate'),
  };
}
