import { setTimeout as sleep } from 'node:timers/promises';
import type { Created, Plan } from '../plan.ts';

export type Order = Plan | 'settled' | 'successes';

export interface Peer {
  arm(plan: Plan): Promise<Created | null>;
  /** Asked often while the last outcomes are recorded, so it must be cheap. */
  isSettled(plan: Plan): boolean | Promise<boolean>;
  successes(plan: Plan): Promise<number>;
}

/** Answers the benchmark's orders. A peer that throws ends its process, which fails the round. */
export function serve(peer: Peer): void {
  let plan: Plan;
  async function answer(order: Order): Promise<Created | number | null> {
    if (order === 'successes') return peer.successes(plan);
    if (order === 'settled') {
      while (!(await peer.isSettled(plan))) await sleep(2);
      return null;
    }
    plan = order;
    return peer.arm(plan);
  }
  process.on('message', async (order: Order) => process.send?.(await answer(order)));
  process.on('disconnect', () => process.exit());
  process.send?.('ready');
}
