import { EventEmitter } from 'node:events';
import { Engine } from './engine/engine.ts';
import type { Sender } from './model/delivery.ts';
import type { Context } from './operations/context.ts';
import { install } from './operations/install.ts';
import { acquireLease } from './operations/leases.ts';

type WorkerParts = Pick<Context, 'db' | 'clock' | 'random' | 'settings' | 'log'>;

/** All of Belfry but its HTTP API, with the engine not started yet. */
export async function createWorker(
  parts: WorkerParts,
  sender: Sender,
  adminKey: string,
): Promise<{ ctx: Context; engine: Engine }> {
  const lease = await acquireLease(parts);
  const callbackSecret = await install({ ...parts, lease }, adminKey);
  const ctx: Context = { ...parts, lease, callbackSecret, signals: new EventEmitter() };
  return { ctx, engine: new Engine(ctx, sender) };
}
