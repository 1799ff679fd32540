import type { Socket } from 'node:net';
import { buildConnector, Client } from 'undici';

/** Carries one request at a time, so that destroying it ends that request and no other. */
export interface Connection {
  readonly origin: string;
  readonly client: Client;
  /** Set as soon as dialling starts, and again if the client redials. */
  socket: Socket | null;
}

const CLIENT_OPTIONS: Client.Options = {
  headersTimeout: 0,
  bodyTimeout: 0,
  // A request that crosses the target's close of an idle socket fails, and cannot safely be sent again. So close
  // first: 2 s before the time that the target announces, or else sooner than any common server does.
  keepAliveTimeout: 1000,
  keepAliveTimeoutThreshold: 2000,
  keepAliveMaxTimeout: 30_000,
};

/**
 * Kept-alive connections, by origin. Unlike undici's own pool it finds a free one without a search, can give up one
 * that is still connecting, and bounds the idle ones over all origins.
 */
export class Connections {
  // undici's types omit that a connector returns its socket. Node's 250 ms for each address is too short across oceans.
  private readonly connector = buildConnector({ timeout: 0, autoSelectFamilyAttemptTimeout: 1000 }) as (
    ...args: Parameters<buildConnector.connector>
  ) => Socket;
  private readonly all = new Set<Connection>();
  /** Longest idle first, as in each origin's list. */
  private readonly idle = new Set<Connection>();
  private readonly idleByOrigin = new Map<string, Connection[]>();

  constructor(private readonly maxIdle: number) {}

  /** The origin's most recently used connection, which is the least likely to have been closed. */
  reuse(origin: string): Connection | undefined {
    const connection = this.idleByOrigin.get(origin)?.at(-1);
    if (connection) this.unlist(connection);
    return connection;
  }

  open(origin: string): Connection {
    const connect: buildConnector.connector = (address, callback) => this.dial(connection, address, callback);
    const connection: Connection = { origin, client: new Client(origin, { ...CLIENT_OPTIONS, connect }), socket: null };
    this.all.add(connection);
    return connection;
  }

  /** Takes back a connection whose answer has been read to its end. */
  release(connection: Connection): void {
    if (connection.socket?.destroyed) {
      this.destroy(connection);
      return;
    }
    const list = this.idleByOrigin.get(connection.origin);
    if (list) list.push(connection);
    else this.idleByOrigin.set(connection.origin, [connection]);
    this.idle.add(connection);
    if (this.idle.size > this.maxIdle) this.destroy(this.idle.values().next().value as Connection);
  }

  destroy(connection: Connection): void {
    this.unlist(connection);
    this.all.delete(connection);
    void connection.client.destroy();
    connection.socket?.destroy();
  }

  destroyAll(): void {
    for (const connection of this.all) this.destroy(connection);
  }

  /** Every socket that Belfry opens to a target is opened here: the place for rules on which addresses may be reached. */
  private dial(connection: Connection, address: buildConnector.Options, callback: buildConnector.Callback): void {
    connection.socket = this.connector(address, callback).once('close', () => {
      if (this.idle.has(connection)) this.destroy(connection);
    });
  }

  private unlist(connection: Connection): void {
    if (!this.idle.delete(connection)) return;
    const list = this.idleByOrigin.get(connection.origin) as Connection[];
    if (list.length === 1) this.idleByOrigin.delete(connection.origin);
    else if (list.at(-1) === connection) list.pop();
    else list.splice(list.indexOf(connection), 1);
  }
}
