import type { Clock } from '../model/clock.ts';
import type { Answer, Sender, Sending, Transport } from '../model/delivery.ts';

/** A request that has waited this long goes back unsent, so a target that slows down strands nothing. */
const UNSENT_MS = 250;

interface Origin {
  sending: number;
  queue: Set<Parcel>;
}

interface Parcel extends Pick<Sending, 'request' | 'now' | 'timeoutMs'> {
  done(answer: Answer | null): void;
  origin: Origin | null;
  /** Monotonic. */
  givenAt: number;
  cancelTimer(): void;
  abort: ReturnType<Transport['send']> | null;
}

/** Sends on the thread that calls it. */
export class LocalSender implements Sender {
  private readonly origins = new Map<string, Origin>();

  constructor(
    private readonly clock: Clock,
    private readonly transport: Transport,
    private readonly perOrigin: number,
  ) {}

  send({ request, now, timeoutMs, limited }: Sending, done: Parcel['done']): () => void {
    const origin = limited ? (this.origins.get(request.origin) ?? { sending: 0, queue: new Set<Parcel>() }) : null;
    if (origin) this.origins.set(request.origin, origin);
    const givenAt = this.clock.monotonic();
    const parcel: Parcel = { request, now, timeoutMs, done, origin, givenAt, cancelTimer: ignore, abort: null };
    if (origin && origin.sending >= this.perOrigin) {
      origin.queue.add(parcel);
      parcel.cancelTimer = this.clock.after(UNSENT_MS, () => this.finish(parcel, null));
    } else this.start(parcel);
    return () => {
      parcel.done = ignore;
      parcel.abort?.();
      this.finish(parcel, null);
    };
  }

  returnUnsent(): void {
    for (const { queue } of this.origins.values()) for (const parcel of queue) this.finish(parcel, null);
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  private start(parcel: Parcel): void {
    const { request, now, timeoutMs, origin } = parcel;
    const waited = Math.floor(this.clock.monotonic() - parcel.givenAt);
    if (origin) origin.sending++;
    const abort = this.transport.send(request, now + waited, (answer) => this.finish(parcel, answer));
    parcel.abort = abort;
    parcel.cancelTimer();
    parcel.cancelTimer = this.clock.after(timeoutMs - waited, () => {
      const { http_status, response } = abort();
      const error = `Timed out: ${http_status ? 'the answer had not ended' : 'there was no answer'} after ${timeoutMs / 1000} s.`;
      this.finish(parcel, { http_status, response, error, result: null, retry_after_ms: null });
    });
  }

  private finish(parcel: Parcel, answer: Answer | null): void {
    const { origin } = parcel;
    parcel.origin = null;
    parcel.cancelTimer();
    if (origin && !origin.queue.delete(parcel)) {
      origin.sending--;
      const [next] = origin.queue;
      if (next && origin.queue.delete(next)) this.start(next);
      if (origin.sending === 0) this.origins.delete(parcel.request.origin);
    }
    parcel.done(answer);
  }
}

function ignore(): void {}
