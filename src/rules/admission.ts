import { compareIds, type Id } from '../model/ids.ts';
import { BUSY_REQUESTS, busyLimit, type Candidate, type Lane, type Load, readLane } from '../model/lane.ts';
import type { Settings } from '../model/settings.ts';

/** What a job type's limits leave. */
export interface Allowance {
  concurrency: number;
  weight: number;
  starts: number;
}

export interface Room {
  settings: Pick<Settings, 'concurrency' | 'targetConcurrency'>;
  load: Load;
  /** By `allowanceKey`, for the job types that have limits. */
  allowances: ReadonlyMap<string, Allowance>;
}

export const CLAIMS_PER_PASS = 1000;

export function allowanceKey(login: Id, jobType: string): string {
  return `${login} ${jobType}`;
}

function byRank(a: Candidate, b: Candidate): number {
  return (
    Number(a.yields) - Number(b.yields) ||
    b.priority - a.priority ||
    a.scheduled_for - b.scheduled_for ||
    compareIds(a.run_id, b.run_id)
  );
}

/** At most how many runs of a lane could start now. */
export function laneRoom({ settings, load, allowances }: Room, lane: Lane): number {
  const allowance = allowances.get(allowanceKey(lane.login, lane.jobType));
  const allowed = Math.min(CLAIMS_PER_PASS, allowance?.weight ?? Infinity, allowance?.starts ?? Infinity);
  if (lane.origin === '') return allowed;
  const { held = 0, ahead = 0 } = load.origins.get(lane.origin) ?? {};
  const free = settings.concurrency - load.weight;
  const open = Math.max(busyLimit(settings.concurrency) - load.weight, Math.min(free, BUSY_REQUESTS - held));
  return Math.min(allowed, open, settings.targetConcurrency + ahead - held);
}

interface LaneState extends Lane {
  target: { held: number; ahead: number };
  allowance: Allowance | undefined;
  passedOver: boolean;
}

/**
 * Picks the runs to start, in order. Logins take turns, and each offers its best run. A run that does not fit for its
 * weight closes that limit to those behind it, or lighter runs would starve it.
 */
export function admit(room: Room, candidates: Candidate[]): Candidate[] {
  const { concurrency, targetConcurrency } = room.settings;
  const laneOf = laneStates(room);
  const admitted: Candidate[] = [];
  let used = room.load.weight;
  let openToAll = true;
  let openToBusy = true;

  function take(run: Candidate): boolean {
    const lane = laneOf(run);
    const { target, allowance } = lane;
    if (lane.passedOver) return false;
    lane.passedOver = true;
    const sends = lane.origin !== '';
    // A claim made ahead can be lost before it is sent, and would blur a job type's rate.
    const ahead = run.max_retries > 0 && !allowance ? target.ahead : 0;
    if (sends && target.held >= targetConcurrency + ahead) return false;
    const share = Math.min(run.weight, allowance?.concurrency ?? Infinity);
    if (allowance && (allowance.weight < share || allowance.starts < 1)) {
      allowance.weight = 0;
      return false;
    }
    if (sends) {
      const total = used + Math.min(run.weight, concurrency);
      const busy = target.held >= BUSY_REQUESTS;
      if (busy) openToBusy &&= total <= busyLimit(concurrency);
      else openToAll &&= total <= concurrency;
      if (!openToAll || (busy && !openToBusy)) return false;
      used = total;
      target.held++;
    }
    if (allowance) {
      allowance.weight -= share;
      allowance.starts--;
    }
    lane.passedOver = false;
    return true;
  }

  // Each login's runs, best last.
  const queues = new Map<Id, Candidate[]>();
  for (const run of candidates.toSorted(byRank).reverse()) {
    const { login } = laneOf(run);
    const queue = queues.get(login);
    if (queue) queue.push(run);
    else queues.set(login, [run]);
  }
  const lastServed = new Map(room.load.served.map((login, turn) => [login, turn]));
  const turns = [...queues].sort(([a], [b]) => (lastServed.get(a) ?? -1) - (lastServed.get(b) ?? -1));
  // A login that has started a run joins the back of the line.
  for (const turn of turns) {
    if (admitted.length === CLAIMS_PER_PASS) break;
    let run = turn[1].pop();
    while (run && !take(run)) run = turn[1].pop();
    if (!run) continue;
    admitted.push(run);
    turns.push(turn);
  }
  return admitted;
}

/** Working copies of the room, which lanes share where they share an origin or a job type. */
function laneStates(room: Room): (run: Candidate) => LaneState {
  const lanes = new Map<string | null, LaneState>();
  const targets = new Map<string, LaneState['target']>();
  const allowances = new Map([...room.allowances].map(([key, allowance]) => [key, { ...allowance }]));
  return (run) => {
    let state = lanes.get(run.lane);
    if (!state) {
      const lane = readLane(run.lane ?? '');
      const { held = 0, ahead = 0 } = room.load.origins.get(lane.origin) ?? {};
      const target = targets.get(lane.origin) ?? { held, ahead };
      targets.set(lane.origin, target);
      state = { ...lane, target, allowance: allowances.get(allowanceKey(lane.login, lane.jobType)), passedOver: false };
      lanes.set(run.lane, state);
    }
    return state;
  };
}
