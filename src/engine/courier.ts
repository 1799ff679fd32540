import type { Answer, Claim, Outcome, Transport } from '../model/delivery.ts';
import type { Id } from '../model/ids.ts';
import type { Load } from '../model/lane.ts';
import type { Run } from '../model/run.ts';
import type { Context } from '../operations/context.ts';
import { requestFor } from '../webhook/envelope.ts';
import { Target } from './target.ts';

export interface Flight {
  claim: Claim;
  target: Target<Flight>;
  weight: number;
  /** Monotonic time at which the claim arrived. */
  claimedAt: number;
  /** Null until it has been sent. */
  abort: ReturnType<Transport['send']> | null;
  cancelTimer: (() => void) | null;
}

export interface CourierEvents {
  outcome(outcome: Outcome, moreToCome: boolean): void;
  /** There is room for more claims. */
  room(): void;
}

/** A claim made ahead that has not been sent by then goes back, so a target that slows down strands nothing. */
const UNSENT_MS = 250;

/** Holds this worker's claims: sends each, keeps to the limit of its origin, and ends it at its deadline. */
export class Courier {
  private readonly flights = new Set<Flight>();
  private readonly targets = new Map<string, Target<Flight>>();
  /** A Set keeps the order in which they were last added. */
  private readonly served = new Set<Id>();
  private weight = 0;

  constructor(
    private readonly ctx: Context,
    private readonly transport: Transport,
    private readonly events: CourierEvents,
  ) {}

  get size(): number {
    return this.flights.size;
  }

  runs(): Run[] {
    return [...this.flights].map(({ claim }) => claim.run);
  }

  load(): Load {
    const now = this.ctx.clock.monotonic();
    const origins = new Map<string, { held: number; ahead: number }>();
    for (const [origin, target] of this.targets) {
      const ahead = target.ahead(now);
      if (target.held > 0 || ahead > 0) origins.set(origin, { held: target.held, ahead });
      else if (target.isQuiet(now)) this.targets.delete(origin);
    }
    return { weight: this.weight, origins, served: [...this.served] };
  }

  accept(claims: Claim[]): void {
    const { clock, settings } = this.ctx;
    const claimedAt = clock.monotonic();
    const queued: Flight[] = [];
    for (const claim of claims) {
      const target = this.targets.get(claim.origin) ?? new Target();
      this.targets.set(claim.origin, target);
      const weight = Math.min(claim.run.weight, settings.concurrency);
      const flight: Flight = { claim, target, weight, claimedAt, abort: null, cancelTimer: null };
      this.flights.add(flight);
      this.weight += weight;
      this.served.delete(claim.run.created_by);
      this.served.add(claim.run.created_by);
      if (target.sending < settings.targetConcurrency) this.send(flight);
      else {
        target.queue.add(flight);
        queued.push(flight);
      }
    }
    if (queued.length > 0) clock.after(UNSENT_MS, () => this.returnUnsent(queued));
  }

  /** Drops the tries of these runs and schedules, which have already ended in the database. */
  withdraw(ids: ReadonlySet<Id>): void {
    const flights = [...this.flights].filter(({ claim: { run } }) => ids.has(run.run_id) || ids.has(run.schedule_id));
    // Those that are queued go first, or aborting the others would send them.
    for (const flight of flights.reverse()) {
      flight.abort?.();
      this.finish(flight, null);
    }
  }

  returnUnsent(flights: Iterable<Flight> = this.flights): void {
    for (const flight of flights) {
      if (flight.target.queue.has(flight)) this.finish(flight, { ...refOf(flight), kind: 'unsent' });
    }
  }

  /** Gives up on every try in hand. */
  abandon(cause: string): void {
    this.returnUnsent();
    for (const flight of this.flights) {
      flight.abort?.();
      this.finish(flight, { ...refOf(flight), kind: 'lost', cause });
    }
  }

  private send(flight: Flight): void {
    const { clock } = this.ctx;
    const { claim, target } = flight;
    const timeoutMs = (claim.run.expires_at ?? 0) - (claim.run.try_started_at ?? 0);
    target.sending++;
    flight.abort = this.transport.send(requestFor(claim), clock.now(), (answer) => {
      target.countAnswer(clock.monotonic());
      this.answer(flight, answer);
    });
    flight.cancelTimer = clock.after(timeoutMs - Math.floor(clock.monotonic() - flight.claimedAt), () => {
      const { http_status = null, response = null } = flight.abort?.() ?? {};
      const error = `Timed out: ${http_status ? 'the answer had not ended' : 'there was no answer'} after ${timeoutMs / 1000} s.`;
      this.answer(flight, { http_status, response, error, result: null, retry_after_ms: null });
    });
  }

  private answer(flight: Flight, answer: Answer): void {
    const { run, callback } = flight.claim;
    const { run_id, schedule_id, claims } = run;
    const at = this.ctx.clock.now();
    this.finish(flight, {
      run_id,
      schedule_id,
      claims,
      kind: 'answered',
      answer,
      at,
      awaitsCallback: callback !== null,
    });
  }

  private finish(flight: Flight, outcome: Outcome | null): void {
    const { target } = flight;
    if (!this.flights.delete(flight)) return;
    this.weight -= flight.weight;
    flight.cancelTimer?.();
    if (!target.queue.delete(flight)) {
      target.sending--;
      const next = target.takeNext();
      if (next) this.send(next);
    }
    if (outcome) this.events.outcome(outcome, target.queue.size > 0);
    // Asking for more only when the queue runs low keeps each batch of claims large.
    if (target.queue.size <= this.ctx.settings.targetConcurrency) this.events.room();
  }
}

function refOf({ claim: { run } }: Flight): Pick<Run, 'run_id' | 'schedule_id' | 'claims'> {
  return { run_id: run.run_id, schedule_id: run.schedule_id, claims: run.claims };
}
