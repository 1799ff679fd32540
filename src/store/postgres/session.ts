import { type Column, type SQL, sql } from 'drizzle-orm';
import { PgDialect } from 'drizzle-orm/pg-core';
import pg from 'pg';
import { Unavailable } from '../../model/problem.ts';
import type { Bulk, LockMode, Session } from '../database.ts';

const dialect = new PgDialect();

/** Connections, resources, operator action, I/O, a timeout of ours, or a primary that has become a standby. */
const OUTAGE = /^(08|53|57|58|25P03|25006|55P03)/;
const DEADLOCK = '40P01';

/** The transaction lost to another, and will probably succeed if it is run again. */
export class Deadlock extends Error {}

/** The driver's error is left behind, because its details quote the row. Any that is not the server's is the link's. */
function translate(error: unknown): Error {
  const { message } = error as Error;
  if (!(error instanceof pg.DatabaseError) || OUTAGE.test(error.code ?? '')) return new Unavailable(`${message}.`);
  return error.code === DEADLOCK ? new Deadlock(message) : new Error(`PostgreSQL error ${error.code}: ${message}`);
}

function arrayOf(column: Column, values: readonly unknown[]): SQL {
  const type = column.getSQLType() === 'integer' ? 'bigint' : column.getSQLType();
  return sql`${sql.param(values)}::${sql.raw(type)}[]`;
}

function names(columns: Column[]): SQL {
  return sql.raw(columns.map(({ name }) => `"${name}"`).join());
}

/** Statements stay unnamed: a named one keeps the plan that it made while its table was tiny. */
export class PostgresSession implements Session {
  /** The connection may be in any state, and must not be used again. */
  broken = false;

  constructor(private readonly client: pg.ClientBase) {}

  async query(query: SQL): Promise<unknown[][]> {
    const { sql: text, params: values } = dialect.sqlToQuery(query);
    try {
      return (await this.client.query({ text, values, rowMode: 'array' })).rows;
    } catch (error) {
      const translated = translate(error);
      this.broken ||= translated instanceof Unavailable;
      throw translated;
    }
  }

  select(columns: Column[], rest: SQL): Promise<unknown[][]> {
    return this.query(sql`select ${names(columns)} ${rest}`);
  }

  async insertMany({ table, columns, values }: Bulk): Promise<void> {
    const used = columns.flatMap((_, i) => (values.some((row) => row[i] !== null) ? i : []));
    const given = used.map((i) => columns[i] as Column);
    const rows = values.map((row) => used.map((i) => row[i]));
    await this.query(sql`insert into ${table} (${names(given)}) ${this.rowsOf(given, rows)}`);
  }

  async updateMany({ table, columns, values }: Bulk): Promise<void> {
    const terms = columns.map(({ name }) => `"${name}" = given."${name}"`);
    await this.query(sql`update ${table} set ${sql.raw(terms.slice(0, -1).join())}
      from ${this.rowsOf(columns, values)} given where ${table}.${sql.raw(terms.at(-1) ?? '')}`);
  }

  rowsOf(columns: Column[], rows: unknown[][]): SQL {
    const arrays = columns.map((column, i) =>
      arrayOf(
        column,
        rows.map((row) => row[i]),
      ),
    );
    return sql`(select * from unnest(${sql.join(arrays, sql`, `)}) as listed(${names(columns)}))`;
  }

  oneOf(column: Column, values: readonly unknown[]): SQL {
    return sql`${column} = any(${arrayOf(column, values)})`;
  }

  eachOf(outer: SQL, key: Column, lookup: SQL): SQL {
    return sql`${outer} cross join lateral (select * from ${key.table} where ${key} = any(array(${lookup}))) ${key.table}`;
  }

  /** Weaker than `for update`, so that it does not block the foreign key checks of other transactions. */
  lock(mode: LockMode): SQL {
    return mode === 'skip' ? sql`for no key update skip locked` : sql`for no key update`;
  }

  using(): SQL {
    return sql.empty();
  }
}
