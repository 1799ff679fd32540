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

function typeOf(column: Column): SQL {
  return sql.raw(column.getSQLType() === 'integer' ? 'bigint' : column.getSQLType());
}

function arrayOf(column: Column, values: readonly unknown[]): SQL {
  return sql`${sql.param(values)}::${typeOf(column)}[]`;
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

  async insertMany(bulk: Bulk): Promise<void> {
    const { terms, given } = this.spread(bulk, 0);
    await this.query(
      sql`insert into ${bulk.table} (${names(bulk.columns)}) select ${sql.join(terms, sql`, `)} from ${given}`,
    );
  }

  async updateMany(bulk: Bulk): Promise<void> {
    const { table, columns } = bulk;
    const { terms, given } = this.spread(bulk, columns.length - 1);
    const sets = columns.map(({ name }, i) => sql`${sql.identifier(name)} = ${terms[i]}`);
    await this.query(
      sql`update ${table} set ${sql.join(sets.slice(0, -1), sql`, `)} from ${given} where ${table}.${sets.at(-1)}`,
    );
  }

  /** A term for each column. Most hold one value throughout a batch, which is sent once; the rest come from `given`. */
  private spread({ columns, values }: Bulk, key: number): { terms: SQL[]; given: SQL } {
    const [first = []] = values;
    const varying = columns.flatMap((_, i) => (i === key || values.some((row) => row[i] !== first[i]) ? i : []));
    const terms = columns.map((column, i) =>
      varying.includes(i) ? sql.raw(`given."${column.name}"`) : sql`${sql.param(first[i])}::${typeOf(column)}`,
    );
    const rows = values.map((row) => varying.map((i) => row[i]));
    return {
      terms,
      given: sql`${this.rowsOf(
        varying.map((i) => columns[i] as Column),
        rows,
      )} given`,
    };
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
