import { hasTiming, type Schedule, type ScheduleState } from '../model/schedule.ts';
import { compileTiming, type Timing } from '../timing/timing.ts';

export function timingOf(schedule: Schedule): Timing | null {
  return compileTiming(schedule, schedule.name ?? schedule.schedule_id);
}

export function runsLeft(schedule: Schedule): number {
  return Math.max(0, (schedule.policy.max_runs ?? Infinity) - schedule.counted_runs);
}

/** The schedule's next time, when nothing up to `now` is to be caught up. */
export function nextRunAfter(schedule: Schedule, now: number): number | null {
  if (schedule.paused || runsLeft(schedule) === 0) return null;
  const after = Math.max(now, schedule.last_occurrence ?? now);
  if (schedule.minutes_are_from_completion_time) {
    if (schedule.open_runs > 0) return null;
    if (schedule.ended_runs > 0) {
      const next = Math.max(now + (schedule.interval ?? 0) * 60_000, after + 1, schedule.start_at);
      return next > (schedule.end_at ?? Infinity) ? null : next;
    }
  }
  return timingOf(schedule)?.next(after) ?? null;
}

/** Whether a schedule with no timing would run if a run of its parent ended now or later. */
export function followsParent(schedule: Schedule, now: number): boolean {
  return !hasTiming(schedule) && runsLeft(schedule) > 0 && now <= (schedule.end_at ?? Infinity);
}

export function stateOf(schedule: Schedule, now: number): ScheduleState {
  if (schedule.paused) return 'paused';
  return schedule.next_run_at !== null || schedule.open_runs > 0 || followsParent(schedule, now)
    ? 'active'
    : 'finished';
}
