import { Child } from '../child.ts';
import type { Contestant } from '../contestant.ts';

/** The limit: it signs and sends, and stores nothing. */
export const bareLoop: Contestant = {
  name: 'Bare loop',
  async start() {
    const child = new Child(new URL('./bare-loop-process.ts', import.meta.url));
    await child.ask();
    let sent = Promise.resolve(0);
    return {
      async arm(burst) {
        const dueAt = Date.now();
        sent = child.ask<number>(burst);
        return { dueAt, createMs: null };
      },
      async settled() {
        await sent;
      },
      successes: () => sent,
      stop: () => child.stop(),
    };
  },
};
