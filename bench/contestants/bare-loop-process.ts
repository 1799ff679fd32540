import { createHmac, randomBytes } from 'node:crypto';
import { Pool } from 'undici';
import type { Burst } from '../contestant.ts';
import { CONNECTIONS, inLines } from '../lines.ts';

const key = randomBytes(24);

async function sendAll({ count, url, timezone }: Burst): Promise<number> {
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

process.on('message', async (burst: Burst) => process.send?.(await sendAll(burst)));
process.send?.('ready');
