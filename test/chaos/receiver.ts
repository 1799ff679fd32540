import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Random } from './random.ts';

export interface Arrival {
  /** Its answer carries this, so a run's result tells which request it came from. */
  number: number;
  at: number;
  webhookId: string;
  /** Null for a run that was requested. */
  occurrence: string | null;
  scheduledFor: number;
  startedAt: number;
  workerId: string;
  answer(): void;
}

export const occurrenceOf = (scheduleId: string, at: number) => `${scheduleId} at ${new Date(at).toISOString()}`;

export class Receiver {
  readonly arrivals: Arrival[] = [];
  /** By webhook-id. */
  readonly byRun = new Map<string, Arrival[]>();
  /** Requests for which this is true wait for the scenario to answer them. */
  holds: (arrival: Arrival) => boolean = () => false;
  /** Slow enough that a fault often finds requests in flight. */
  longestAnswerMs = 200;
  url = '';

  private readonly server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
    const envelope = (await json(request).catch(() => null)) as Record<string, string> | null;
    if (!envelope) return;
    const scheduledFor = Date.parse(envelope.scheduled_for);
    const arrival: Arrival = {
      number: this.arrivals.length,
      at: Date.now(),
      webhookId: String(request.headers['webhook-id']),
      occurrence: envelope.trigger === 'schedule' ? occurrenceOf(envelope.schedule_id, scheduledFor) : null,
      scheduledFor,
      startedAt: Date.parse(envelope.started_at),
      workerId: envelope.worker_id,
      answer: () => void response.end(JSON.stringify({ number: arrival.number })),
    };
    this.arrivals.push(arrival);
    this.byRun.set(arrival.webhookId, [...(this.byRun.get(arrival.webhookId) ?? []), arrival]);
    if (!this.holds(arrival)) setTimeout(arrival.answer, this.random(this.longestAnswerMs));
  });

  constructor(private readonly random: Random) {}

  /** Requests that repeated an earlier one. */
  get repeats() {
    return [...this.byRun.values()].flatMap((arrivals) => arrivals.slice(1));
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
