/** Whoever an event belongs to. A frozen owner's events wait, and a dead one's never happen. */
export interface Owner {
  frozen: boolean;
  dead: boolean;
}

interface Event {
  at: number;
  owner: Owner | null;
  happen(): unknown;
}

/** Each of the engine's loops yields once before a step, and one step may wake another. */
const SETTLING_TURNS = 4;
const EVENTS_AT_ONE_INSTANT = 5000;

/** Timers, database calls and answers are all events here, and happen one at a time, so a seed fixes their order. */
export class Timeline {
  elapsed = 0;
  private readonly events = new Set<Event>();

  constructor(private offset: number) {}

  /** The wall clock. */
  get now() {
    return this.offset + this.elapsed;
  }

  stepClock(ms: number) {
    this.offset += ms;
  }

  after(ms: number, owner: Owner | null, happen: () => unknown) {
    const event = { at: this.elapsed + Math.max(0, Math.ceil(ms)), owner, happen };
    this.events.add(event);
    return () => void this.events.delete(event);
  }

  /** `check` is called after each event, and may throw. */
  async pass(ms: number, check: () => void) {
    const end = this.elapsed + ms;
    for (let atThisInstant = 0; atThisInstant < EVENTS_AT_ONE_INSTANT; atThisInstant++) {
      for (let turn = 0; turn < SETTLING_TURNS; turn++) await new Promise(setImmediate);
      check();
      const event = this.earliest();
      if (!event || event.at > end) {
        this.elapsed = end;
        return;
      }
      if (event.at > this.elapsed) atThisInstant = 0;
      this.elapsed = Math.max(this.elapsed, event.at);
      this.events.delete(event);
      await event.happen();
    }
    throw new Error('Something repeats without letting time pass.');
  }

  private earliest() {
    let earliest: Event | undefined;
    for (const event of this.events) {
      if (event.owner?.dead) this.events.delete(event);
      else if (!event.owner?.frozen && (!earliest || event.at < earliest.at)) earliest = event;
    }
    return earliest;
  }
}
