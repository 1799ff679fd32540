import createFetchClient, { type Client as FetchClient } from 'openapi-fetch';
import type { components, paths } from './schema.ts';

export type Client = FetchClient<paths>;

/** The API's named types, as in `Schemas['Run']`. */
export type Schemas = components['schemas'];

export interface ClientOptions {
  /** Where Belfry is, such as `http://localhost:8080`. */
  url: string;
  key: string;
  /** Takes the place of the global `fetch`. */
  fetch?: (request: Request) => Promise<Response>;
}

/** A crontab, a YAML file or a calendar must not be turned into a JSON string. */
function bodySerializer(body: unknown): string | Uint8Array {
  return typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
}

export function createClient({ url, key, fetch }: ClientOptions): Client {
  const headers = { authorization: `Bearer ${key}` };
  return createFetchClient<paths>({ baseUrl: url.trim(), headers, bodySerializer, fetch });
}
