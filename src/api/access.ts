import type { FastifyInstance } from 'fastify';
import type { Caller } from '../model/login.ts';
import { Problem } from '../model/problem.ts';
import { authenticate } from '../operations/authenticate.ts';
import type { Context } from '../operations/context.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The key that a route needs. Unless it says otherwise, GET needs one that may read, and the rest write. */
    access?: 'public' | 'read' | 'write';
  }
  interface FastifyRequest {
    /** Set on every route that is not public. */
    caller: Caller;
  }
}

/** Closes every route, including those added later, unless its config opens it. */
export function requireKeys(app: FastifyInstance, ctx: Context): void {
  app.decorateRequest('caller');
  app.addHook('onRequest', async (request) => {
    const reads = request.method === 'GET' || request.method === 'HEAD';
    const access = request.routeOptions.config.access ?? (reads ? 'read' : 'write');
    if (access === 'public' || request.is404) return;

    const key = /^bearer\s+(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (key === undefined)
      throw new Problem(401, 'unauthorized', 'Send a key in the header "Authorization: Bearer KEY".');
    const caller = await authenticate(ctx, key);
    if (caller === null) throw new Problem(401, 'unauthorized', 'This key is unknown, revoked or expired.');
    if (access === 'write' && caller.readOnly) {
      throw new Problem(403, 'forbidden', 'This key is read-only. Use one that may write.');
    }
    request.caller = caller;
  });
}
