import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { migrationsFolder } from '../../src/store/migrate.ts';
import { startBelfry } from '../support/belfry.ts';
import { DIALECT } from '../support/database.ts';
import { everyRow, storeEveryRecord } from '../support/every-record.ts';

/** The migrations of a later release: today's, and one more. */
function withMigration(statements: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'belfry-migrations-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(migrationsFolder(DIALECT), folder, { recursive: true });
  const journal = JSON.parse(readFileSync(join(folder, 'meta/_journal.json'), 'utf8'));
  journal.entries.push({ ...journal.entries.at(-1), idx: journal.entries.length, tag: 'later' });
  writeFileSync(join(folder, 'meta/_journal.json'), JSON.stringify(journal));
  writeFileSync(join(folder, 'later.sql'), statements.join('--> statement-breakpoint\n'));
  return folder;
}

/** Adds a CHECK. On SQLite that takes a new table, in the steps that drizzle-kit writes; PostgreSQL is made to rewrite it. */
async function rebuild(belfry, table: string, column: string) {
  const check = `constraint later_${table} check (${column} > 0)`;
  if (DIALECT === 'postgres')
    return [`alter table ${table} add ${check}, alter ${column} type bigint using ${column} + 0`];
  const [create, ...indexes] = (
    await belfry.sql(`select sql from sqlite_master where tbl_name = '${table}' and sql is not null order by type desc`)
  ).flat();
  return [
    'PRAGMA foreign_keys=OFF;',
    create.replace(`\`${table}\``, `\`__new_${table}\``).replace(/\)\s*$/, `, ${check})`),
    `insert into __new_${table} select * from ${table};`,
    `drop table ${table};`,
    `alter table __new_${table} rename to ${table};`,
    'PRAGMA foreign_keys=ON;',
    ...indexes,
  ];
}

test('a later migration that rebuilds the tables which others refer to leaves every row in place', async () => {
  const belfry = await startBelfry();
  await storeEveryRecord(belfry);
  const before = await everyRow(await belfry.database.open());
  expect(Object.keys(before).filter((table) => before[table].length === 0)).toEqual([]);
  expect(new Set(before.run.map((row) => JSON.parse(row).status)).size).toBe(6);

  const later = withMigration([
    ...(await rebuild(belfry, 'login', 'created_at')),
    ...(await rebuild(belfry, 'schedule', 'revision')),
  ]);
  const db = await belfry.database.open(later);
  const write = (statement: string) => db.write((session) => session.query(sql.raw(statement)));
  await expect(write('update schedule set revision = 0')).rejects.toThrow('later_schedule');
  await expect(write('update schedule set created_by = 5')).rejects.toThrow(/foreign key/i);
  expect(await everyRow(db)).toEqual(before);
});

test.each([
  ['fails', 'select * from nothing'],
  ['would leave rows with no owner', 'delete from login'],
])('a migration that %s changes nothing', async (_, statement) => {
  const belfry = await startBelfry();
  await storeEveryRecord(belfry);
  const before = await everyRow(await belfry.database.open());
  await expect(belfry.database.open(withMigration(['delete from run', statement]))).rejects.toThrow(
    /nothing|foreign key/,
  );
  expect(await everyRow(await belfry.database.open())).toEqual(before);
});
