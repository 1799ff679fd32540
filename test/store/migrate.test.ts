import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { startBelfry } from '../support/belfry.ts';
import { createTestDatabase } from '../support/database.ts';

test('processes that start together migrate once', async () => {
  const database = await createTestDatabase();
  const opened = await Promise.all([database.open(), database.open(), database.open()]);
  onTestFinished(async () => {
    await Promise.all(opened.map((db) => db.close()));
    await database.remove();
  });
  const applied = await opened[0].read((session) => session.query(sql`select number from migration`));
  expect(applied.flat().map(Number)).toEqual([1]);
});

test('a database from a newer release is refused', async () => {
  const belfry = await startBelfry();
  await belfry.stop();
  await belfry.sql(`insert into migration values (999, 'later')`);
  await expect(belfry.start()).rejects.toThrow(/^BELFRY_DATA.*newer Belfry/);
});
