// How the long job and the pipeline talk to Belfry, and hear from it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';

const { BELFRY_URL = 'http://localhost:8080', BELFRY_KEY } = process.env;

export async function api(method, path, body) {
  const headers = { authorization: `Bearer ${BELFRY_KEY}` };
  const answer = await fetch(`${BELFRY_URL}/v1${path}`, { method, headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`Belfry answered ${answer.status}: ${await answer.text()}`);
  return answer.status === 204 ? null : answer.json();
}

/** Polls until `check` gives something. */
export async function until(check) {
  for (; ; await sleep(50)) {
    const found = await check();
    if (found) return found;
  }
}

/** Serves on a free loopback port. `handle` gets each signed request, and returns `{status, result}`. */
export async function receive(handle) {
  const verifier = new Webhook((await api('GET', '/signing-secret')).secret);
  const server = createServer(async (request, response) => {
    let message;
    try {
      message = verifier.verify(await buffer(request), request.headers);
    } catch {
      return response.writeHead(401).end();
    }
    const { status = 200, result = null } = handle(request.url, message);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(result));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
