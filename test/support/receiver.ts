import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  /** Anything but a string is sent as JSON. */
  body?: unknown;
}

export interface Received {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  /** The body as JSON. */
  readonly json: ReturnType<typeof JSON.parse>;
  /** Whether the sender hung up before it was answered. */
  aborted: boolean;
  /** Answers a request that was held. */
  reply(reply?: Reply): void;
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;

/** A loopback target that keeps what it gets. It answers 200 until `answer` says otherwise; 'hold' answers nothing. */
export async function startReceiver() {
  const requests: Received[] = [];
  const held = new Set<Received>();
  let answer: (request: Received) => Reply | 'hold' = () => ({});

  function send(response: ServerResponse, { status = 200, headers = {}, body = '' }: Reply) {
    const type = typeof body === 'string' ? {} : { 'content-type': 'application/json' };
    response.writeHead(status, { ...type, ...headers }).end(typeof body === 'string' ? body : JSON.stringify(body));
  }

  const server = createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => null);
    if (body === null) return;
    const request: Received = {
      method: incoming.method ?? '',
      path: incoming.url ?? '',
      headers: incoming.headers,
      body,
      get json() {
        return JSON.parse(body);
      },
      aborted: false,
      reply(reply = {}) {
        held.delete(request);
        send(response, reply);
      },
    };
    requests.push(request);
    response.on('close', () => {
      request.aborted = held.delete(request);
    });
    const reply = answer(request);
    if (reply === 'hold') held.add(request);
    else send(response, reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    held,
    answer(handler: typeof answer) {
      answer = handler;
    },
    /** The requests to one path. */
    to: (path: string) => requests.filter((request) => request.path === path),
  };
}
