import { createHmac, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Pool } from 'undici';
import type { Burst } from '../contestant.ts';
import { CONNECTIONS, inLines } from '../lines.ts';

const key = randomBytes(24);

async function sendAll({ count, url, timezone }: Omit<Burst, 'leadMs'>): Promise<number> {
  const { origin, pathname: path } = new URL(url);
  const pool = new Pool(origin, { connections: CONNECTIONS });
  const time = new Date().toISOString();
  // Stands in for the rest of Belfry's envelope.
  const rest = JSON.stringify({ scheduled_for: time, timezone, padding: 'x'.repeat(230) });
  let successes = 0;
  await inLines(count, (index) => {
    const id = `900000000${1e8 + index}`;
    const timestamp = String(Math.floor(Date.now() / 1000));
    const body = `{"run_id":"${id}","payload":${rest}}`;
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`,
    };
    return new Promise((resolve, reject) => {
      pool.dispatch(
        { method: 'POST', path, headers, body },
        {
          onRequestStart() {},
          onResponseStart(_, status) {
            if (status === 204) successes++;
          },
          onResponseEnd: () => resolve(),
          onResponseError: (_, error) => reject(error),
        },
      );
    });
  });
  return successes;
}

/** A limit should not include compiling. It uses a server of its own, so that the receiver's count is not disturbed. */
async function warmUp(): Promise<void> {
  const server = createServer((_, response) => response.writeHead(204).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await sendAll({ count: 5000, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, timezone: 'UTC' });
  await once(server.close(), 'close');
}

await warmUp();
process.on('message', async (burst: Burst) => process.send?.(await sendAll(burst)));
process.send?.('ready');
