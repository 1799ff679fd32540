import { isRequested } from '../model/run.ts';
import type { Schedule } from '../model/schedule.ts';
import { TimingError } from '../timing/fields.ts';
import type { Board, ScheduleEvent } from './board.ts';
import { fireDue } from './fire.ts';
import { wait } from './lifecycle.ts';
import { nextRunAfter } from './plan.ts';
import { holdRun } from './tries.ts';

export function markEdited(board: Board, schedule: Schedule): void {
  schedule.revision++;
  schedule.updated_at = board.now;
}

/** Its pending runs are dealt with when the board is settled. */
export function pause(board: Board, schedule: Schedule, note: string | null): void {
  schedule.paused = true;
  schedule.pause_note = note;
  schedule.next_run_at = null;
  schedule.stale_at = null;
  board.redefined.add(schedule);
  board.unsettled.add(schedule);
}

export function resume(board: Board, schedule: Schedule, from: number = board.now): void {
  schedule.paused = false;
  schedule.pause_note = null;
  // Otherwise one more failure would pause it again at once.
  schedule.failure_streak = 0;
  board.events.push({ kind: 'watch', schedule });
  schedule.next_run_at = nextRunAfter(board, schedule, from);
  board.redefined.add(schedule);
  board.unsettled.add(schedule);
}

/** Makes runs of all that is already due, under the definition that is about to change. */
export function fireAllDue(board: Board, schedule: Schedule): void {
  while (withTiming(board, schedule, () => fireDue(board, schedule)));
}

export function pauseAfterFailures(board: Board, { schedule, streak = 0 }: ScheduleEvent): void {
  if (schedule.paused || streak < (schedule.policy.pause_after_failures ?? Infinity)) return;
  fireAllDue(board, schedule);
  pauseItself(
    board,
    schedule,
    `${streak === 1 ? 'A run' : `${streak} runs in a row`} failed, and pause_after_failures is ${schedule.policy.pause_after_failures}.`,
  );
}

function pauseItself(board: Board, schedule: Schedule, note: string): void {
  pause(board, schedule, note);
  markEdited(board, schedule);
  board.events.push({ kind: 'paused', schedule });
  board.notices.push({ message: 'Schedule paused itself', schedule_id: schedule.schedule_id, error: note });
}

/** Runs a step that computes a stored timing. If that fails, this schedule is paused and the others carry on. */
export function withTiming<Result>(board: Board, schedule: Schedule, step: () => Result): Result | null {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof TimingError)) throw error;
    pauseItself(board, schedule, `Its timing cannot be computed: ${error.message}`);
    return null;
  }
}

/** Brings pending runs in line with a schedule's pause, origin and gates. The board must hold them all. */
export function realignRuns(board: Board, schedule: Schedule): void {
  for (const run of board.openRuns(schedule)) {
    if (run.status !== 'pending') continue;
    if (schedule.paused && !isRequested(run)) holdRun(board, run);
    else if (run.stage === 'held') wait(board, run, 'overlap');
    else if (run.stage === 'capacity') wait(board, run, 'capacity');
    else if (run.stage === 'parent') board.atGates.add(run);
  }
}
