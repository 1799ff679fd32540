import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { openPostgres } from '../../src/store/postgres/database.ts';
import { openSqlite } from '../../src/store/sqlite/database.ts';

export type Dialect = 'sqlite' | 'postgres';

/** The database that this run of the suite is for. */
export const DIALECT = (process.env.BELFRY_TEST_DIALECT ?? 'sqlite') as Dialect;

async function administer(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty database. `env` points a server at it, and `open` connects to it, with other migrations if given. */
export async function createTestDatabase(dialect = DIALECT, server = process.env.BELFRY_TEST_POSTGRES ?? '') {
  if (dialect === 'sqlite') {
    const folder = mkdtempSync(join(tmpdir(), 'belfry-test-'));
    return {
      env: { BELFRY_DATA_DIR: folder } as Record<string, string>,
      open: (migrations?: string) => openSqlite(join(folder, 'belfry.db'), migrations),
      remove: async () => rmSync(folder, { recursive: true }),
    };
  }
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  await administer(server, `create schema ${schema}`);
  const url = `${server}?options=${encodeURIComponent(`-c search_path=${schema}`)}`;
  return {
    env: { BELFRY_DATABASE_URL: url } as Record<string, string>,
    open: (migrations?: string) => openPostgres(url, migrations),
    remove: () => administer(server, `drop schema ${schema} cascade`),
  };
}
