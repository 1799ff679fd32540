import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Answers every webhook with one status, and notes when each was due and how late it came. */
export class Target {
  readonly arrivals: { dueAt: number; lateMs: number }[] = [];
  status = 200;
  private readonly server = createServer((request, response) => {
    const dueAt = Date.parse(String(request.headers['belfry-scheduled-for']));
    this.arrivals.push({ dueAt, lateMs: Date.now() - dueAt });
    request.resume();
    response.writeHead(this.status).end();
  });

  static async start(): Promise<Target> {
    const target = new Target();
    await once(target.server.listen(0, '127.0.0.1').unref(), 'listening');
    return target;
  }

  get webhook(): { url: string } {
    return { url: `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/` };
  }
}
