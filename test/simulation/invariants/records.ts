import assert from 'node:assert/strict';
import { DAY, Occurrences } from '../occurrences.ts';
import { counts, isOpen } from '../snapshot.ts';
import type { Invariant } from './invariant.ts';

export function accounting(): Invariant {
  const models = new Map<string, Occurrences>();
  return {
    commit({ before, after, schedules, runs, now }) {
      const touched = new Set([...schedules, ...runs].map(([row]) => row.schedule_id));
      for (const schedule of after.schedules.values()) {
        const id = schedule.schedule_id;
        if (!touched.has(id)) continue;
        const old = before.schedules.get(id);
        const model = models.get(id) ?? new Occurrences();
        models.set(id, model);
        const fired = runs
          .filter(([run, was]) => !was && run.schedule_id === id && run.trigger === 'schedule')
          .map(([run]) => [run.scheduled_for, run.missed_count] as const)
          .sort(([a], [b]) => a - b);
        // An edit first fires what is due under the old definition.
        if (fired.length > 0 || schedule.revision !== old?.revision) {
          const owed = old ? model.fire(old, before.runsLeft(old), now) : [];
          assert.deepEqual(fired, owed, `Schedule ${id} made ${JSON.stringify(fired)}, not ${JSON.stringify(owed)}.`);
        }
        model.follow(old, schedule, after, now);
        assert.equal(
          schedule.next_run_at,
          model.due,
          `Schedule ${id} is next at ${schedule.next_run_at}, not ${model.due}.`,
        );
      }
      for (const { run_id, schedule_id } of before.runs.values()) {
        assert(after.runs.has(run_id) || !after.schedules.has(schedule_id), `Run ${run_id} has vanished.`);
      }
    },
    rest({ state, timeline: { now } }) {
      for (const [id, { last, due }] of models) {
        const start = state.schedules.get(id)?.start_at;
        if (start === undefined) continue;
        const stranded = last > now + DAY || (due ?? now) > Math.max(now, start) + 2 * DAY;
        assert(!stranded, `Schedule ${id} still waits for a time that only a wrong clock gave.`);
      }
    },
  };
}

export const counters: Invariant = {
  commit({ after }) {
    for (const schedule of after.schedules.values()) {
      const runs = after.runsOf(schedule);
      const { schedule_id, open_runs, waiting_runs, ended_runs, counted_runs } = schedule;
      assert.deepEqual(
        { schedule_id, open_runs, waiting_runs, ended_runs, counted_runs },
        {
          schedule_id,
          open_runs: runs.filter(isOpen).length,
          waiting_runs: runs.filter((run) => run.status === 'pending').length,
          ended_runs: runs.filter((run) => !isOpen(run)).length,
          counted_runs: runs.filter(counts).length,
        },
      );
    }
  },
};
