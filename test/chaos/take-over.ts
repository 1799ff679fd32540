import assert from 'node:assert/strict';
import type { Arrival } from './receiver.ts';
import { type Rig, seconds } from './rig.ts';

const TAKE_OVER_MS = 15_000;

/** Checks that a request which its worker will never finish is sent again in time, and so is all that was due. */
export async function expectTakeOver(rig: Rig, held: Arrival, since: number) {
  const { receiver } = rig;
  const again = await rig.until('the request is sent again', 30_000, () => receiver.byRun.get(held.webhookId)[1]);
  assert.notEqual(again.workerId, held.workerId, 'The repeat came from the same worker');
  const due = Math.ceil(since / 1000) * 1000;
  const flowing = await rig.until('every schedule fires again', 30_000, () => {
    const firsts = [...receiver.byRun.values()]
      .map(([first]) => first)
      .filter((first) => first.occurrence && first.scheduledFor === due);
    return firsts.length >= rig.size.schedules && Math.max(...firsts.map((first) => first.at));
  });
  const figure = `taken over in ${seconds(again.at - since)}; every schedule had fired again after ${seconds(flowing - since)}`;
  assert.ok(Math.max(again.at, flowing) - since <= TAKE_OVER_MS, `Too slow: ${figure}`);
  rig.figures.push(figure);
}
