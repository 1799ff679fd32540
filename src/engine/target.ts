const WINDOW_MS = 50;
/** Below this many answers in a window, claiming only what can be sent at once keeps up. */
const FAST = 64;
const MOST_AHEAD = 680;

/** One origin's requests, and how fast it has been answering. */
export class Target {
  /** The tries to it that this worker holds, sent or not. */
  held = 0;
  /** What `ahead` last gave. */
  lastAhead = 0;
  private windowStart = -Infinity;
  private answers = 0;
  private answersBefore = 0;

  countAnswer(now: number): void {
    this.roll(now);
    this.answers++;
  }

  /**
   * How many tries to claim beyond the origin's limit: twice what it has just answered. Without this, a burst to one
   * origin would cost a commit for each handful of runs.
   */
  ahead(now: number): number {
    this.roll(now);
    const recent = this.answers + this.answersBefore;
    this.lastAhead = recent >= FAST ? Math.min(2 * recent, MOST_AHEAD) : 0;
    return this.lastAhead;
  }

  isQuiet(now: number): boolean {
    this.roll(now);
    return this.answers + this.answersBefore === 0;
  }

  private roll(now: number): void {
    const age = now - this.windowStart;
    if (age < WINDOW_MS) return;
    this.answersBefore = age < 2 * WINDOW_MS ? this.answers : 0;
    this.answers = 0;
    this.windowStart = now;
  }
}
