import { fileURLToPath } from 'node:url';
import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import type { Session } from './database.ts';

/** The database cannot be used by this release, and trying again will not help. */
export class UnusableDatabase extends Error {}

export function migrationsFolder(dialect: 'sqlite' | 'postgres'): string {
  return fileURLToPath(new URL(`../../drizzle/${dialect}`, import.meta.url));
}

/**
 * Applies the migrations that the database lacks, and says whether there were any. The caller holds a transaction
 * that keeps other processes out, which Drizzle's own migrators do not.
 */
export async function migrate(session: Session, folder: string): Promise<boolean> {
  const known = readMigrationFiles({ migrationsFolder: folder });
  await session.query(sql`create table if not exists migration (number integer primary key, hash text not null)`);
  const applied = (await session.query(sql`select number from migration`)).length;
  if (applied > known.length) {
    throw new UnusableDatabase(
      `The database was written by a newer Belfry: it has ${applied} migrations, and this release knows ${known.length}. Upgrade Belfry.`,
    );
  }
  for (const [index, migration] of known.entries()) {
    if (index < applied) continue;
    // drizzle-kit qualifies the targets of foreign keys, which would ignore the connection's search path.
    for (const statement of migration.sql) await session.query(sql.raw(statement.replaceAll('"public".', '')));
    await session.query(sql`insert into migration (number, hash) values (${index + 1}, ${migration.hash})`);
  }
  return applied < known.length;
}
