import type { Schedule } from '../model/schedule.ts';
import { fireDue } from '../rules/fire.ts';
import { withTiming } from '../rules/pause.ts';
import type { Ledger } from './ledger.ts';
import { settle } from './settle.ts';

/** Makes runs of what is already due, under the definition that is about to change. */
export async function catchUp(ledger: Ledger, schedule: Schedule): Promise<void> {
  if ((schedule.next_run_at ?? Infinity) > ledger.now) return;
  while (withTiming(ledger, schedule, () => fireDue(ledger, schedule)));
  await settle(ledger);
}
