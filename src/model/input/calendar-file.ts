import { setImmediate as turn } from 'node:timers/promises';
import type ICAL from 'ical.js';
import { dayOf, LAST_INSTANT } from '../../timing/dates.ts';
import { TimingError } from '../../timing/fields.ts';
import { invalid, Problem } from '../problem.ts';
import { daysOf, eventFault, MOST_HOLIDAYS, readEvent } from './calendar-event.ts';
import { costOf, expand, horizonAt } from './calendar-rule.ts';
import { type Faults, quote } from './faults.ts';

/** The work that one rule and one file may ask for, in days looked at. */
const RULE_BUDGET = 50_000;
const FILE_BUDGET = 1_000_000;
/** What it costs to begin on a rule, however short. */
const RULE_OVERHEAD = 1000;
/** ical.js scans the rest of a line for each of its parameters. This many characters take some milliseconds. */
const SCAN_BUDGET = 1e8;
/** An event, or all that lies outside the events, is parsed in one go. */
const MOST_VALUES = 60_000;
const MOST_EVENTS = 300_000;
/** Runs that are due wait no longer than it takes to read this much. */
const CHARACTERS_PER_TURN = 50_000;
const LAST_DAY = dayOf(LAST_INSTANT);

function unreadable(cause: string): Problem {
  const advice = 'Send an .ics file in UTF-8, with --data-binary: curl -d drops its line ends.';
  return new Problem(400, 'invalid_calendar_file', `The body is not an iCalendar file: ${cause}. ${advice}`);
}

function tooMuch(detail: string): Problem {
  return invalid({ pointer: '', code: 'too_many', detail: `${detail} Leave out the events that are not holidays.` });
}

/** The text of each event, and the text around them. */
function splitEvents(text: string): { events: string[]; frame: string } {
  const events: string[] = [];
  let frame = '';
  let taken = 0;
  let start: number | null = null;
  for (const { 0: line, 1: begins, index } of text.matchAll(/\n(?:(BEGIN)|END):VEVENT(?=\r?\n)\r?/gi)) {
    if (begins) start ??= index;
    else if (start !== null) {
      frame += text.slice(taken, start);
      taken = index + line.length;
      events.push(text.slice(start, taken));
      start = null;
      if (events.length > MOST_EVENTS) throw tooMuch(`A file has ${MOST_EVENTS} events at most.`);
    }
  }
  return { events, frame: frame + text.slice(taken) };
}

/** One event at a time, for a whole file takes over ten times its size once parsed. */
async function* parseEvents(bytes: Uint8Array): AsyncGenerator<ICAL.Component> {
  const { default: ical } = await import('ical.js');
  // Only dates are kept, so a title in another encoding does no harm.
  const text = new TextDecoder().decode(bytes).replace(/^((?:BEGIN|END):\w+)[ \t]+$/gim, '$1');
  if (!/^\s*BEGIN:VCALENDAR\r?\n/i.test(text)) throw unreadable('its first line is not BEGIN:VCALENDAR');

  function parse(part: string): ICAL.Component[] {
    if (part.split(/[\n,]/, MOST_VALUES + 1).length > MOST_VALUES) {
      throw tooMuch(`An event, or all that lies outside the events, has ${MOST_VALUES} lines and values at most.`);
    }
    const scanned = part.split(/\n(?![ \t])/).reduce((sum, line) => sum + line.length * line.split(';').length, 0);
    if (scanned > SCAN_BUDGET) throw tooMuch('This file has lines with too many parameters.');
    try {
      const parsed = ical.parse(part.trim());
      const components: unknown[][] = typeof parsed[0] === 'string' ? [parsed] : parsed;
      return components.map((component) => new ical.Component(component));
    } catch (error) {
      throw unreadable(quote((error as Error).message));
    }
  }

  const { events, frame } = splitEvents(text);
  yield* parse(frame).flatMap((calendar) => calendar.getAllSubcomponents('vevent'));
  // Replacements go first, so that they are known when the event that they alter is expanded.
  const isReplacement = (event: string): boolean => /\nRECURRENCE-ID[;:]/i.test(event);
  let read = Infinity;
  for (const event of [...events.filter(isReplacement), ...events.filter((each) => !isReplacement(each))]) {
    if (read > CHARACTERS_PER_TURN) {
      await turn();
      read = 0;
    }
    read += event.length;
    yield* parse(event);
  }
}

/** The days that a file's events close, in no order. An event that cannot be used is added to `faults`. */
export async function readHolidayFile(bytes: Uint8Array, now: number, faults: Faults): Promise<number[]> {
  const horizon = horizonAt(now);
  const closed = new Set<number>();
  /** By UID, the instances of a recurring event that another event replaces or cancels. */
  const replaced = new Map<unknown, Set<number>>();
  let spent = 0;

  function spend(days: number): void {
    spent += days;
    if (spent > FILE_BUDGET) throw tooMuch('This file has more recurring or long events than can be expanded.');
  }

  async function add(event: ICAL.Component): Promise<void> {
    const uid = event.getFirstPropertyValue('uid');
    const instances = daysOf(event, 'recurrence-id');
    for (const day of instances) replaced.set(uid, (replaced.get(uid) ?? new Set<number>()).add(day));
    const holiday = readEvent(event);
    if (holiday === null) return;

    const starts = [[holiday.start], holiday.added];
    for (const rule of holiday.rules) {
      const cost = costOf(rule, holiday.start, horizon);
      if (Number.isNaN(cost)) throw new Error('FREQ must be DAILY, WEEKLY, MONTHLY or YEARLY');
      if (cost > RULE_BUDGET) throw eventFault(event, 'too_many', 'recurs from too long ago. Give it a later DTSTART.');
      spend(cost + RULE_OVERHEAD);
      // Runs that are due need not wait for a whole file.
      await turn();
      starts.push(expand(rule, holiday.start, horizon));
    }
    const removed = new Set(holiday.removed);
    for (const start of starts.flat()) {
      if (removed.has(start) || (instances.length === 0 && replaced.get(uid)?.has(start))) continue;
      spend(holiday.length);
      for (let day = Math.max(start, 0); day < start + holiday.length && day <= LAST_DAY; day++) closed.add(day);
      if (closed.size > MOST_HOLIDAYS) throw tooMuch(`A calendar has ${MOST_HOLIDAYS} holidays at most.`);
    }
  }

  for await (const event of parseEvents(bytes)) {
    try {
      await add(event);
    } catch (error) {
      if (error instanceof Problem) throw error;
      // ical.js refuses a bad value with a plain Error.
      const unread = `cannot be read: ${quote((error as Error).message)}. Correct or remove it.`;
      const { code, message } = error instanceof TimingError ? error : eventFault(event, 'invalid_event', unread);
      faults.add('', code, message);
    }
  }
  return [...closed];
}
