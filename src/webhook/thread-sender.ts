import { Worker } from 'node:worker_threads';
import type { Answer, Sender, Sending } from '../model/delivery.ts';
import type { Settings } from '../model/settings.ts';

/** To send a request under a number, to abort the one with a number, or to give up on those that wait. */
export type Order = [id: number, sending: Sending] | [id: number] | [];
export type Receipt = [id: number, answer: Answer | null];

const ORDERS_PER_MESSAGE = 64;

/**
 * Sends from a thread of its own, so that requests go out and answers come in while this one is committing. An error in
 * that thread ends the process, as one here would.
 */
export class ThreadSender implements Sender {
  private readonly thread: Worker;
  private readonly waiting = new Map<number, (answer: Answer | null) => void>();
  private orders: Order[] = [];
  private lastId = 0;

  constructor(settings: Settings) {
    const script = new URL('./sender-thread.js', import.meta.url);
    this.thread = new Worker(script, { workerData: settings, resourceLimits: { maxYoungGenerationSizeMb: 12 } });
    this.thread.on('message', (receipts: Receipt[]) => {
      for (const [id, answer] of receipts) {
        const done = this.waiting.get(id);
        this.waiting.delete(id);
        done?.(answer);
      }
    });
  }

  send(sending: Sending, done: (answer: Answer | null) => void): () => void {
    const id = ++this.lastId;
    this.waiting.set(id, done);
    this.order([id, sending]);
    return () => {
      if (this.waiting.delete(id)) this.order([id]);
    };
  }

  returnUnsent(): void {
    this.order([]);
  }

  async close(): Promise<void> {
    await this.thread.terminate();
  }

  private order(order: Order): void {
    const count = this.orders.push(order);
    if (count === ORDERS_PER_MESSAGE) this.post();
    else if (count === 1) queueMicrotask(() => this.post());
  }

  private post(): void {
    if (this.orders.length > 0) this.thread.postMessage(this.orders);
    this.orders = [];
  }
}
