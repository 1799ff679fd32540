import { type Client, createClient, type Schemas } from '../client/client.ts';
import { key } from './session.ts';

export const SERVER = new URL('.', location.href).href.slice(0, -1);

export type Fault = Pick<Schemas['Fault'], 'pointer' | 'detail'>;

/** What the server refused, or a form would not send. */
export class Refusal extends Error {
  constructor(
    detail: string,
    readonly status = 422,
    readonly faults: Fault[] = [],
  ) {
    super(detail);
  }
}

export function refuseField(name: string, detail: string): Refusal {
  return new Refusal(detail, 422, [{ pointer: `/${name}`, detail }]);
}

export function asRefusal(error: unknown): Refusal {
  return error instanceof Refusal ? error : new Refusal(String(error), 0);
}

export function api(withKey: string | null = key.value): Client {
  return createClient({ url: SERVER, key: withKey ?? '' });
}

interface Reply<Data> {
  data?: Data;
  error?: unknown;
  response: Response;
}

/** The body and the ETag of a call that succeeded. Any other throws a Refusal. */
export async function tagged<Data>(call: Promise<Reply<Data>>): Promise<{ data: Data; etag: string }> {
  const { data, error, response } = await call.catch(() => {
    throw new Refusal('Belfry cannot be reached.', 0);
  });
  if (response.ok) return { data: data as Data, etag: response.headers.get('etag') ?? '' };
  if (response.status === 401) key.set(null);
  const { detail = `Belfry answered ${response.status}.`, errors } = (error ?? {}) as Partial<Schemas['Problem']>;
  throw new Refusal(detail, response.status, errors);
}

export async function ok<Data>(call: Promise<Reply<Data>>): Promise<Data> {
  return (await tagged(call)).data;
}

/** Null in place of a 404. */
export function orMissing<Data>(reading: Promise<Data>): Promise<Data | null> {
  return reading.catch((error: unknown) => (asRefusal(error).status === 404 ? null : Promise.reject(error)));
}

export function byId(id: string): { params: { path: { id: string } } } {
  return { params: { path: { id } } };
}

export function byName(name: string): { params: { path: { name: string } } } {
  return { params: { path: { name } } };
}
