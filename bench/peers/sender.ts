import { createHmac, createSecretKey, randomBytes } from 'node:crypto';
import { Pool } from 'undici';
import { CONNECTIONS } from '../lines.ts';

const key = createSecretKey(randomBytes(24));
/** Stands in for the rest of Belfry's envelope. */
const PADDING = 'x'.repeat(260);

export type Send = (id: string, dueAt: number) => Promise<void>;

/** The signed POST that every peer sends, by undici's fastest call. */
export function senderTo(url: string): Send {
  const { origin, pathname: path } = new URL(url);
  const pool = new Pool(origin, { connections: CONNECTIONS });
  return (id, dueAt) => {
    const time = new Date(dueAt).toISOString();
    const timestamp = String(Math.floor(Date.now() / 1000));
    const body = JSON.stringify({ run_id: id, scheduled_for: time, padding: PADDING });
    const headers = {
      'content-type': 'application/json',
      'belfry-scheduled-for': time,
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
            if (status !== 204) reject(new Error(`The receiver answered ${status}.`));
          },
          onResponseEnd: () => resolve(),
          onResponseError: (_, error) => reject(error),
        },
      );
    });
  };
}
