import { MISFIRES, OVERLAPS, RUN_AFTER_ON } from '../../src/model/schedule.ts';
import type { World } from './world.ts';

const iso = (time: number) => new Date(time).toISOString();

/** `occurrences.ts` has to understand each of these. */
export function randomTiming({ random, timeline: { now } }: World) {
  const soon = () => now + random.between(1, 90) * 1000;
  const timings = [
    { weight: 6, make: () => ({ cron: `*/${random.pick([3, 5, 10, 15])} * * * * *` }) },
    { weight: 2, make: () => ({ cron: `${random.between(0, 29)},${random.between(30, 59)} * * * * *` }) },
    {
      weight: 1,
      make: () => ({ interval_type: 'daily', times_of_day: [soon(), soon()].map((t) => iso(t).slice(11, 19)) }),
    },
    { weight: 1, make: () => ({ interval_type: 'minutes', interval: 1, minutes_are_from_completion_time: false }) },
    { weight: 2, make: () => ({ interval_type: 'minutes', interval: 1, minutes_are_from_completion_time: true }) },
  ];
  return {
    ...random.weighted(timings).make(),
    start_at: iso(random.chance(0.1) ? soon() : now - random.between(40_000, 59_000)),
    end_at: random.chance(0.1) ? iso(soon()) : null,
  };
}

export function randomPolicy({ random }: World) {
  return {
    overlap: random.pick(OVERLAPS),
    misfire: random.pick(MISFIRES),
    misfire_grace_secs: random.pick([0, 2, 10, 60]),
    run_after_on: random.pick(RUN_AFTER_ON),
    max_runs: random.chance(0.25) ? random.between(1, 8) : null,
    jitter_secs: random.pick([0, 0, 0, 0.5, 8]),
    timeout_secs: random.pick([1.5, 6, 25]),
    max_retries: random.pick([0, 1, 3]),
    backoff: { initial_secs: random.pick([0, 1, 4]), multiplier: 2, max_secs: 6 },
    priority: random.between(0, 2),
    weight: random.pick([1, 1, 1, 5]),
    webhook: random.chance(0.1) ? null : { url: `http://127.0.0.1:${random.between(8001, 8002)}/job` },
  };
}

/** A timing, a parent, or both, which makes the parent a gate. */
export function randomDefinition(world: World) {
  const { random, state } = world;
  const parent = random.chance(0.5) ? random.pick([...state.schedules.keys()]) : undefined;
  const timing = parent && random.chance(0.55) ? {} : randomTiming(world);
  return { ...timing, ...randomPolicy(world), run_after_schedule_id: parent ?? null };
}
