import type { FastifyInstance } from 'fastify';
import type { TObject } from 'typebox';
import { readJson } from '../model/input/json.ts';
import { queryReader } from '../model/input/query.ts';
import { isStorable, UNSTORABLE } from '../model/input/text.ts';
import { closed } from '../model/input/types.ts';
import { invalid } from '../model/problem.ts';

function readParams(params: Record<string, string>): Record<string, string> {
  for (const [name, value] of Object.entries(params)) {
    if (!isStorable(value))
      throw invalid({ pointer: `/${name}`, code: 'invalid_text', detail: `A path ${UNSTORABLE}.` });
  }
  return params;
}

/** Replaces Fastify's parsers and validator, which coerce values and drop unknown fields. */
export function readInputStrictly(app: FastifyInstance): void {
  // Every body is JSON whatever it claims to be, since `curl -d` calls it a form.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (request, bytes: Buffer, done) => {
    let value: unknown;
    try {
      value = request.is404 ? undefined : readJson(bytes);
    } catch (error) {
      return done(error as Error);
    }
    done(null, value);
  });

  // An ignored `?dry_run=true` would do harm, so a route with no parameters refuses them all.
  app.addHook('onRoute', (route) => {
    if (route.url.startsWith('/v1/')) route.schema = { querystring: closed({}), ...route.schema };
  });

  app.setValidatorCompiler<TObject>(({ schema, httpPart }) => {
    if (httpPart !== 'querystring' && httpPart !== 'params') return () => true;
    const read = httpPart === 'params' ? readParams : queryReader(schema);
    return (value) => ({ value: read(value) });
  });
}
