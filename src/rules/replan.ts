import type { Schedule } from '../model/schedule.ts';
import { lastOccurrences } from '../timing/window.ts';
import type { Board } from './board.ts';
import { withTiming } from './pause.ts';
import { countdownFrom, nextRunAfter, timingOf } from './plan.ts';

/** New zone rules have not moved a wall time further than this in decades, short of a jump across the date line. */
const RULE_CHANGE_MS = 3 * 3600_000;

/** Moves `next_run_at` as of the moment when the schedule's calendar changed, if it has since it was planned. */
export function followCalendar(board: Board, schedule: Schedule): void {
  const calendar = board.calendarOf(schedule);
  const planned = schedule.calendar_revision ?? 0;
  if (!calendar || calendar.revision <= planned) return;
  schedule.calendar_revision = calendar.revision;
  const changedAt = Math.min(board.now, calendar.changes.find((since) => since > planned) ?? calendar.revision);
  const next = schedule.next_run_at;
  if (next !== null && next <= changedAt) return;
  schedule.next_run_at = withTiming(board, schedule, () =>
    schedule.minutes_are_from_completion_time && next !== null
      ? countdownFrom(board, schedule, next)
      : nextRunAfter(board, schedule, changedAt),
  );
  board.unsettled.add(schedule);
}

/**
 * If `next_run_at` is not an occurrence under this process's zone rules, moves it to the one that it stood for. That
 * may be a little past: asking from now would lose it, or repeat one that has run.
 */
export function followZoneRules(board: Board, schedule: Schedule): void {
  const next = schedule.next_run_at;
  if (next === null || schedule.minutes_are_from_completion_time) return;
  schedule.next_run_at = withTiming(board, schedule, () => {
    const timing = timingOf(board, schedule);
    const occurs = (time: number): boolean => timing?.next(time - 1) === time;
    if (!timing || occurs(next)) return next;
    const last = schedule.last_occurrence ?? 0;
    const earliest = Math.max(next - RULE_CHANGE_MS - 1, last, Math.min(schedule.updated_at, next));
    const shifts = [...lastOccurrences(timing, earliest, next, 1), timing.next(next) ?? Infinity]
      .map((time) => time - next)
      .filter((shift) => shift <= RULE_CHANGE_MS)
      .sort((a, b) => Math.abs(a) - Math.abs(b));
    // If the last run was under the old rules too, it shows which way they moved.
    const shift = shifts.find((each) => !occurs(last) && occurs(last + each)) ?? shifts[0];
    return shift === undefined ? nextRunAfter(board, schedule) : next + shift;
  });
  board.unsettled.add(schedule);
}
