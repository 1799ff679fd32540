import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { backUp } from '../../src/store/sqlite/backup.ts';
import { startBelfry } from '../support/belfry.ts';
import { command, scratch } from './command.ts';

test('a backup made while serving is private, and can be served', async () => {
  const belfry = await startBelfry();
  await belfry.create('report', { every: '1h' });
  await belfry.leap(3_600_000);
  const file = scratch();
  expect((await command(['backup', file('belfry.db')], { env: belfry.database.env })).code).toBe(0);
  expect([readdirSync(file('')), statSync(file('belfry.db')).mode & 0o777]).toEqual([['belfry.db'], 0o600]);

  const runs = await belfry.runs('report');
  await belfry.ok('DELETE', '/v1/schedules/report');
  await belfry.stop();
  await belfry.start({ BELFRY_DATA_DIR: file('') });
  expect([runs.length, await belfry.runs('report')]).toEqual([1, runs]);
  await belfry.stop();
});

test('it holds one instant, however often another connection commits', async () => {
  const file = scratch();
  const writer = new Sqlite(file('source.db'));
  writer.exec(`pragma page_size = 512; pragma journal_mode = wal; create table migration (filler);
    insert into migration values (zeroblob(3000000))`);
  let steps = 0;
  await backUp(file('source.db'), file('copy.db', ''), () => {
    if (++steps < 20) writer.exec('insert into migration values (1)');
  });
  writer.close();
  const copy = new Sqlite(file('copy.db'));
  expect(steps).toBeGreaterThan(2);
  expect(copy.prepare('select count(*) from migration').pluck().get()).toBe(1);
  expect(copy.pragma('integrity_check', { simple: true })).toBe('ok');
  copy.close();
});

test("it replaces a file only when told to, never one of the server's, and leaves nothing when it fails", async () => {
  const { env } = (await startBelfry()).database;
  const file = scratch();
  const refusal = async (...args: string[]) => {
    const { code, err } = await command(['backup', ...args], { env });
    return code === 1 && err;
  };
  expect(await refusal(file('old.db', 'kept'))).toContain('--force');
  expect(await refusal(join(env.BELFRY_DATA_DIR, 'belfry.db'), '--force')).toContain("server's own");
  expect(await refusal(file(''), '--force')).toContain('folder');
  expect(await refusal(file('none/a.db'))).toContain('no such file or directory');
  expect(await refusal(file('a.db'), '--data-dir', file(''))).toContain('There is no belfry.db');
  file('belfry.db', 'not a database'.repeat(100));
  expect(await refusal(file('old.db'), '--force', '--data-dir', file(''))).toContain('not a database');
  expect([readdirSync(file('')).sort(), readFileSync(file('old.db'), 'utf8')]).toEqual([
    ['belfry.db', 'old.db'],
    'kept',
  ]);

  expect((await command(['backup', file('a.db')], { env: { ...env, BELFRY_DATABASE_URL: 'x' } })).err).toContain(
    'pg_dump',
  );
  expect((await command(['backup', file('old.db'), '--force'], { env })).code).toBe(0);
  expect(readFileSync(file('old.db'), 'utf8')).toMatch(/^SQLite format 3/);
});
