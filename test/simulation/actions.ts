import assert from 'node:assert/strict';
import type { Caller } from '../../src/model/login.ts';
import { Problem } from '../../src/model/problem.ts';
import type { Context } from '../../src/operations/context.ts';
import { deleteSchedule } from '../../src/operations/delete-schedule.ts';
import { pauseSchedule, resumeSchedule } from '../../src/operations/pause-schedule.ts';
import { runNow } from '../../src/operations/request-runs.ts';
import { type SaveRequest, saveSchedule } from '../../src/operations/save-schedule.ts';
import { randomDefinition, randomPolicy, randomTiming } from './definitions.ts';
import { DAY } from './occurrences.ts';
import { type Mishap, queuedDatabase } from './queued-database.ts';
import type { Replica } from './replica.ts';
import type { Snapshot } from './snapshot.ts';
import type { World } from './world.ts';

export interface Action {
  weight: number;
  /** Left out of the seeds that have no faults. */
  fault?: boolean;
  /** `replica` is one that is up. */
  act(world: World, replica: Replica): unknown;
}

interface Asking {
  ctx: Context;
  caller: Caller;
  world: World;
  /** Some schedule's id. */
  id: string;
}

const MOST_SCHEDULES = 8;

/** A user's call. If it is acknowledged, `isStored` must hold of what its transaction left. */
function call<Result>(
  weight: number,
  ask: (asking: Asking) => Promise<Result>,
  isStored: (state: Snapshot, result: Result, id: string) => boolean,
): Action {
  return {
    weight,
    async act(world, replica) {
      const { ctx, caller } = replica.worker as NonNullable<Replica['worker']>;
      const id = world.random.pick([...world.state.schedules.keys()]) ?? '1';
      let committed: Snapshot | undefined;
      const db = queuedDatabase(replica, () => (committed = world.state));
      try {
        const result = await ask({ ctx: Object.create(ctx, { db: { value: db } }), caller, world, id });
        assert(committed && isStored(committed, result, id), `A call about ${id} was acknowledged and not stored.`);
      } catch (error) {
        if (error instanceof Problem) world.note(`refused: ${error.errors?.[0]?.code ?? error.code}`);
        else world.fail('acknowledged writes are stored', error);
      }
    },
  };
}

function save(weight: number, mode: SaveRequest['mode'], body: (world: World) => object) {
  return call(
    weight,
    ({ ctx, caller, world, id }) => {
      const creates = mode === 'create' && world.state.schedules.size < MOST_SCHEDULES;
      const how = creates ? { mode, ref: null } : { mode: mode === 'create' ? ('replace' as const) : mode, ref: id };
      return saveSchedule(ctx, { ...how, caller, body: body(world), ifMatch: null });
    },
    (state, { schedule }) => state.schedules.get(schedule.schedule_id)?.revision === schedule.revision,
  );
}

function fault(weight: number, act: Action['act']): Action {
  return { weight, fault: true, act };
}

function mishap(weight: number, mishap: Mishap) {
  return fault(weight, (_, replica) => (replica.mishap = mishap));
}

const retime = save(3, 'patch', randomTiming);
const exit = (replica: Replica) => replica.exit();
const freeze = (replica: Replica) => replica.freeze(replica.world.random.between(500, 22_000));

function stepClock(world: World, ms: number) {
  world.note(`the clock steps by ${ms} ms`);
  world.timeline.stepClock(ms);
}

/** All that can happen to Belfry. */
export const ACTIONS = {
  create: save(5, 'create', randomDefinition),
  replace: save(2, 'replace', randomDefinition),
  'change the timing': retime,
  'change the policy': save(5, 'patch', (world) =>
    Object.fromEntries(Object.entries(randomPolicy(world)).filter(() => world.random.chance(0.3))),
  ),
  'pause or resume by an edit': save(2, 'patch', ({ random }) => ({ paused: random.chance(0.4) })),
  pause: call(
    4,
    ({ ctx, caller, world, id }) => {
      const running = [...world.state.runs.values()].filter((run) => run.status === 'running');
      return pauseSchedule(ctx, caller, world.random.pick([id, ...running.map((run) => run.schedule_id)]), null);
    },
    (state, { schedule_id }) => state.schedules.get(schedule_id)?.paused === true,
  ),
  resume: call(
    6,
    ({ ctx, caller, world, id }) => {
      const paused = [...world.state.schedules.values()].find((schedule) => schedule.paused);
      return resumeSchedule(ctx, caller, paused?.schedule_id ?? id);
    },
    (state, { schedule_id }) => state.schedules.get(schedule_id)?.paused === false,
  ),
  delete: call(
    2,
    ({ ctx, caller, world, id }) =>
      deleteSchedule(ctx, caller, id, { cascade: world.random.chance(0.3), ifMatch: null }),
    (state, _, id) => !state.schedules.has(id),
  ),
  'run now': call(
    6,
    ({ ctx, caller, id }) => runNow(ctx, caller, id, () => ({})),
    (state, { run_id }) => state.runs.has(run_id),
  ),

  crash: fault(1, (_, replica) => replica.exit()),
  'crash before the next commit': mishap(1, { undone: true, fails: true, strike: exit }),
  'crash after the next commit': mishap(1, { strike: exit }),
  'fail the next commit': mishap(2, { undone: true, fails: true }),
  'report that the next commit failed, though it did not': mishap(3, { fails: true }),
  'run the next transaction twice': mishap(2, { undone: true }),
  freeze: fault(2, (_, replica) => freeze(replica)),
  'freeze after the next commit': mishap(2, { strike: freeze }),
  'report that the next claim failed, though it did not': mishap(3, { onClaim: true, fails: true }),
  'freeze past the lease, with the next claim in hand': mishap(4, {
    onClaim: true,
    strike: (replica) => replica.freeze(replica.world.random.between(11_000, 16_000)),
  }),
  'stop gracefully': fault(2, (_, replica) => replica.stop()),
  'take the database away': fault(1, (world) => {
    world.outages++;
    world.faultLasts(world.random.between(100, 15_000), () => world.outages--);
  }),
  'step the clock forwards': fault(2, (world) => stepClock(world, world.random.between(1, 45_000))),
  'step the clock back': fault(2, (world) => stepClock(world, -world.random.between(1, 20_000))),
  'step the clock back, and change a timing': fault(3, (world, replica) => {
    stepClock(world, -world.random.between(5000, 20_000));
    return retime.act(world, replica);
  }),
  'set the clock days ahead for a while': fault(2, (world) => {
    // Catching up on a thousand occurrences would make the seed slow.
    const schedules = [...world.state.schedules.values()];
    if (schedules.some(({ policy, next_run_at }) => policy.misfire === 'all' && next_run_at !== null)) return;
    stepClock(world, 3 * DAY);
    world.faultLasts(world.random.between(100, 20_000), () => stepClock(world, -3 * DAY));
  }),
} satisfies Record<string, Action>;
