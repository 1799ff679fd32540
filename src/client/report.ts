import { setTimeout as sleep } from 'node:timers/promises';
import type { Schemas } from './client.ts';

const TIMEOUT_MS = 10_000;
const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 5000;

/** Belfry refused a report, or could not be reached. Status 409 means that the try is over, and the job should stop. */
export class ReportError extends Error {
  override name = 'ReportError';
  /** Null if no answer came. */
  readonly status: number | null;
  /** The `code` of Belfry's problem document, if it sent one. */
  readonly code: string | null;

  constructor(message: string, status: number | null, code: string | null, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
    this.code = code;
  }
}

/** Makes one request for a report. */
export type Send<Data> = (
  signal: AbortSignal,
) => Promise<{ data?: Data; error?: Schemas['Problem']; response: Response }>;

type Outcome<Data> = { data: Data } | { failure: ReportError; retryAfterMs: number };

async function sendOnce<Data>(send: Send<Data>): Promise<Outcome<Data>> {
  try {
    const { data, error, response } = await send(AbortSignal.timeout(TIMEOUT_MS));
    if (data !== undefined) return { data };
    // A proxy's error page is no problem document.
    const detail = error?.detail ?? `The report was answered with ${response.status}.`;
    const failure = new ReportError(detail, response.status, error?.code ?? null);
    return { failure, retryAfterMs: Number(response.headers.get('retry-after')) * 1000 || 0 };
  } catch (cause) {
    const message = 'The report got no answer from Belfry. Check that this host can reach its BELFRY_PUBLIC_URL.';
    return { failure: new ReportError(message, null, null, { cause }), retryAfterMs: 0 };
  }
}

/** Every report is safe to repeat, so it is sent again for as long as Belfry is away or busy, up to `retrySecs`. */
export async function sendReport<Data>(send: Send<Data>, retrySecs: number): Promise<Data> {
  const deadline = performance.now() + retrySecs * 1000;
  for (let backoff = FIRST_WAIT_MS; ; backoff = Math.min(backoff * 2, LONGEST_WAIT_MS)) {
    const outcome = await sendOnce(send);
    if ('data' in outcome) return outcome.data;
    const { status } = outcome.failure;
    const mayPass = status === null || status === 429 || status >= 500;
    const wait = Math.max(backoff, outcome.retryAfterMs);
    if (!mayPass || performance.now() + wait > deadline) throw outcome.failure;
    await sleep(wait);
  }
}
