import { setTimeout as sleep } from 'node:timers/promises';
import type { Contestant } from '../contestant.ts';
import type { Receiver } from '../receiver/receiver.ts';

export interface BurstResult {
  /** From the due instant until all were delivered and recorded. */
  drainMs: number;
  createMs: number | null;
}

const PATIENCE_MS = 300_000;

/** One round of daily schedules in a named zone, all due at once. */
export async function runBurst(
  contestant: Contestant,
  receiver: Receiver,
  count: number,
  leadMs: number,
): Promise<BurstResult> {
  const entry = await contestant.start();
  try {
    const { dueAt, createMs } = await entry.arm({ count, leadMs, timezone: 'Europe/Berlin', url: receiver.url });
    const drained = receiver.until(count).then(() => entry.settled().then(() => Date.now()));
    const endedAt = await Promise.race([drained, sleep(leadMs + PATIENCE_MS, null, { ref: false })]);
    if (endedAt === null) throw new Error(`${contestant.name} did not finish within ${PATIENCE_MS / 1000} s.`);
    const counts = { recorded: await entry.successes(), ...(await receiver.reset()) };
    if (Object.values(counts).some((value) => value !== count)) {
      throw new Error(`${contestant.name} should have ${count} of each, but has ${JSON.stringify(counts)}.`);
    }
    return { drainMs: endedAt - dueAt, createMs };
  } finally {
    await entry.stop();
  }
}
