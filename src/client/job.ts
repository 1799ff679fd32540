import { type Client, createClient, type Schemas } from './client.ts';
import { fieldsOf, type JobFields } from './fields.ts';
import { ReportError, type Send, sendReport } from './report.ts';
import { type SignedRequest, type VerifyOptions, verifySignature } from './signature.ts';

export interface JobOptions extends VerifyOptions {
  /** For how long a report is sent again while Belfry is away. Default 60. */
  retrySecs?: number;
}

/** One try of a run. Its reports need `completion: callback`, and reject with a `ReportError`. */
export interface Job extends JobFields {
  /** The payload or the last JSON checkpoint. With no envelope, the body as JSON, or null if it is empty. */
  jsonPayload<Payload = unknown>(): Payload;
  /** The bytes of the last checkpoint, if it was binary. */
  blobPayload(): Uint8Array | null;
  /** Whether the try is past `expires_at`, or is known to have ended. It makes no request. */
  isExpired(): boolean;
  /** Keeps the try from expiring, and updates `expires_at`. */
  heartbeat(): Promise<Schemas['Expiry']>;
  /** Replaces the payload for later tries, and counts as a heartbeat. */
  checkpointJson(value: unknown): Promise<Schemas['Expiry']>;
  /** As `checkpointJson`, for bytes. */
  checkpointBlob(bytes: Uint8Array): Promise<Schemas['Expiry']>;
  complete(result?: unknown): Promise<Schemas['Run']>;
  /** Fails the try, and with `retry: false` the run. `error` is a message or whatever was thrown. */
  fail(error?: unknown, options?: { result?: unknown; retry?: boolean }): Promise<Schemas['Run']>;
}

/** Verifies a webhook request, and returns the job that it starts. Throws a `VerificationError`. */
export function verifyJob(request: SignedRequest, options: JobOptions): Job {
  verifySignature(request, options);
  return jobOf(fieldsOf(request), options);
}

function clientFor({ callback }: JobFields): Client {
  if (!callback) throw new Error('This job ends with its answer. To report, give its schedule completion: callback.');
  return createClient({ url: callback.url.replace(/\/v1\/runs\/\d+$/, ''), key: callback.token });
}

function jobOf(fields: JobFields, { now = Date.now, retrySecs = 60 }: JobOptions): Job {
  const params = { path: { id: fields.run_id } };
  let ended = false;

  async function report<Data>(sendWith: (client: Client) => Send<Data>): Promise<Data> {
    try {
      return await sendReport(sendWith(clientFor(fields)), retrySecs);
    } catch (error) {
      if (error instanceof ReportError && error.status === 409) ended = true;
      throw error;
    }
  }

  function extend(expiry: Schemas['Expiry']): Schemas['Expiry'] {
    // Answers to a heartbeat and a checkpoint may cross.
    if (expiry.expires_at > (job.expires_at ?? '')) job.expires_at = expiry.expires_at;
    return expiry;
  }

  async function checkpoint(body: string | Uint8Array, type: string): Promise<Schemas['Expiry']> {
    const init = { params, body, headers: { 'content-type': type } };
    return extend(await report((client) => (signal) => client.POST('/v1/runs/{id}/checkpoint', { ...init, signal })));
  }

  async function end(kind: 'complete' | 'fail', given: Schemas['FailRequest']): Promise<Schemas['Run']> {
    // Written here, so that a result that JSON cannot hold is not taken for a network error.
    const text = JSON.stringify(given);
    const init = { params, body: given, bodySerializer: (): string => text };
    const run = await report((client) => (signal) => client.POST(`/v1/runs/{id}/${kind}`, { ...init, signal }));
    ended = true;
    return run;
  }

  const job: Job = {
    ...fields,
    jsonPayload<Payload>(): Payload {
      if (fields.payload_base64 !== undefined) throw new Error('The last checkpoint is binary. Call blobPayload().');
      return (fields.hasEnvelope ? fields.payload : JSON.parse(fields.body || 'null')) as Payload;
    },
    blobPayload: () => (fields.payload_base64 === undefined ? null : Buffer.from(fields.payload_base64, 'base64')),
    isExpired: () => ended || (job.expires_at !== undefined && Date.parse(job.expires_at) <= now()),
    heartbeat: () =>
      report((client) => (signal) => client.POST('/v1/runs/{id}/heartbeat', { params, signal })).then(extend),
    checkpointJson: async (value) => checkpoint(JSON.stringify(value), 'application/json'),
    checkpointBlob: (bytes) => checkpoint(bytes, 'application/octet-stream'),
    complete: (result) => end('complete', { result }),
    fail: (error, { result, retry } = {}) =>
      end('fail', { error: error instanceof Error ? error.message : String(error ?? ''), result, retry }),
  };
  return job;
}
