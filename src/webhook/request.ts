import { unescape as percentDecode } from 'node:querystring';
import { LRUCache } from 'lru-cache';
import type { Dispatcher } from 'undici';
import type { Outgoing } from '../model/delivery.ts';
import { signatureOf, timestampOf } from './signature.ts';

interface Target {
  path: string;
  authorization: string | null;
}

/** Headers that a webhook's own cannot replace: those that receivers rely on, and those that frame the request. */
const RESERVED =
  /^(webhook-(id|timestamp|signature)|belfry-(scheduled-for|try|callback-(url|token))|content-length|transfer-encoding|keep-alive|upgrade|expect)$/;

const targets = new LRUCache<string, Target>({ max: 1000 });

/** Signs a request and puts it in the form that undici sends. */
export function dispatchOptionsOf(request: Outgoing, now: number): Dispatcher.DispatchOptions {
  const { webhook } = request;
  const { path, authorization } = targetOf(webhook.url);
  const body = request.body === null ? null : Buffer.from(request.body);
  const headers = [
    'user-agent',
    'Belfry',
    'webhook-id',
    request.id,
    'webhook-timestamp',
    timestampOf(now),
    'webhook-signature',
    signatureOf(request, body, now),
  ];
  for (const name in request.headers) headers.push(name, request.headers[name] as string);
  if (authorization !== null) headers.push('authorization', authorization);
  for (const name in webhook.headers) override(headers, name, webhook.headers[name] as string);
  return { method: webhook.method, path, headers, body };
}

/** `headers` alternates names and values, and the names that Belfry put there are in lower case. */
function override(headers: string[], name: string, value: string): void {
  const lowerName = name.toLowerCase();
  if (RESERVED.test(lowerName)) return;
  let at = 0;
  while (at < headers.length && headers[at] !== lowerName) at += 2;
  headers[at] = name;
  headers[at + 1] = value;
}

function targetOf(url: string): Target {
  let target = targets.get(url);
  if (!target) {
    const { pathname, search, username, password } = new URL(url);
    const credentials = username || password ? Buffer.from(percentDecode(`${username}:${password}`)) : null;
    target = { path: pathname + search, authorization: credentials && `Basic ${credentials.toString('base64')}` };
    targets.set(url, target);
  }
  return target;
}
