import type { Schemas } from './client.ts';
import { headerOf, requiredHeader, type SignedRequest } from './signature.ts';

type Envelope = Schemas['WebhookEnvelope'];

/** The envelope's fields. A request without one has only those that come as headers. */
export interface JobFields extends Partial<Envelope> {
  run_id: string;
  scheduled_for: string;
  current_try: number;
  /** False for GET, HEAD and `webhook.body`. */
  hasEnvelope: boolean;
  /** The request's body, as text. */
  body: string;
}

/** A `webhook.body` may look like an envelope, but it was written before the run had an id. */
function envelopeIn(body: string, runId: string): Envelope | null {
  try {
    const value: Envelope | null = JSON.parse(body);
    return value?.run_id === runId ? value : null;
  } catch {
    return null;
  }
}

export function fieldsOf(request: SignedRequest): JobFields {
  const body = Buffer.from(request.body ?? '').toString();
  const run_id = requiredHeader(request, 'webhook-id');
  const envelope = envelopeIn(body, run_id);
  if (envelope) return { ...envelope, hasEnvelope: true, body };

  const url = headerOf(request, 'belfry-callback-url');
  const token = headerOf(request, 'belfry-callback-token');
  return {
    run_id,
    scheduled_for: requiredHeader(request, 'belfry-scheduled-for'),
    current_try: Number(requiredHeader(request, 'belfry-try')),
    ...(url && token && { callback: { url, token } }),
    hasEnvelope: false,
    body,
  };
}
