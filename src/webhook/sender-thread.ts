// The other end of ThreadSender.
import { parentPort, workerData } from 'node:worker_threads';
import { systemClock } from '../model/clock.ts';
import type { Settings } from '../model/settings.ts';
import { LocalSender } from './sender.ts';
import type { Order, Receipt } from './thread-sender.ts';
import { createTransport } from './transport.ts';

const settings: Settings = workerData;
const sender = new LocalSender(systemClock, createTransport(settings), settings.targetConcurrency);
const aborts = new Map<number, () => void>();
let receipts: Receipt[] = [];

function post(): void {
  parentPort?.postMessage(receipts);
  receipts = [];
}

parentPort?.on('message', (orders: Order[]) => {
  for (const [id, sending] of orders) {
    if (id === undefined) sender.returnUnsent();
    else if (sending === undefined) {
      aborts.get(id)?.();
      aborts.delete(id);
    } else {
      const abort = sender.send(sending, (answer) => {
        aborts.delete(id);
        if (receipts.push([id, answer]) === 1) setImmediate(post);
      });
      aborts.set(id, abort);
    }
  }
});
