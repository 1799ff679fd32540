import { LRUCache } from 'lru-cache';
import type { Caller } from '../model/login.ts';
import { hashKey } from '../model/secrets.ts';
import { keyByHash, loginsById } from '../store/logins.ts';
import { type Context, perContext } from './context.ts';

interface Known {
  caller: Caller;
  expiresAt: number;
  readAt: number;
}

/** How long a change to a key or a login can go unseen. */
const FRESH_MS = 1000;

const knownKeys = perContext(() => new LRUCache<string, Known>({ max: 10_000 }));

export async function authenticate(ctx: Context, key: string): Promise<Caller | null> {
  const hash = hashKey(key);
  let known = knownKeys(ctx).get(hash);
  if (!known || ctx.clock.monotonic() - known.readAt >= FRESH_MS) {
    known = await readKey(ctx, hash);
    knownKeys(ctx).set(hash, known);
  }
  return known && ctx.clock.now() < known.expiresAt ? known.caller : null;
}

function readKey(ctx: Context, hash: string): Promise<Known | undefined> {
  const readAt = ctx.clock.monotonic();
  return ctx.db.read(async (session) => {
    const key = await keyByHash(session, hash);
    const login = key && (await loginsById(session, [key.login_id])).get(key.login_id);
    return login && { caller: { login, readOnly: key.read_only }, expiresAt: key.expires_at ?? Infinity, readAt };
  });
}
