/** So many daily schedules, all due at one instant. */
export interface Burst {
  count: number;
  timezone: string;
  /** Where each one sends its signed POST. */
  url: string;
  /** How long creating them may take. They fall due once it has passed. */
  leadMs: number;
}

export interface Armed {
  dueAt: number;
  /** Null for a contestant that stores nothing. */
  createMs: number | null;
}

/** A scheduler under measurement, with empty storage. */
export interface Entry {
  arm(burst: Burst): Promise<Armed>;
  /** Called once every request has arrived. Resolves when every outcome is recorded. */
  settled(): Promise<void>;
  /** How many successes it has on record. Not timed. */
  successes(): Promise<number>;
  stop(): Promise<void>;
}

export interface Contestant {
  name: string;
  start(): Promise<Entry>;
}
