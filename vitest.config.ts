import { existsSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { NoSkips } from './test/support/no-skips.ts';
import { postgresInstalled } from './test/support/postgres.ts';

/** These run once on each database. */
const STORED = ['test/{api,engine,store,simulation}/**/*.test.ts'];
const SQLITE_ONLY = ['test/store/sqlite.test.ts', 'test/api/cases.test.ts'];
const POSTGRES_ONLY = ['test/store/copy.test.ts', 'test/store/postgres.test.ts'];

// Other projects' cases are not ours to ship. They are run when they lie beside the repository.
const absent = existsSync(new URL('../shared/cases', import.meta.url)) ? [] : ['test/**/cases.test.ts'];

const noSkips = process.env.BELFRY_TEST_NO_SKIPS === '1';
const hasPostgres = postgresInstalled();
if (!hasPostgres) {
  const notice = `Skipping every test on PostgreSQL (${STORED}): its initdb is not installed.`;
  if (noSkips) throw new Error(notice);
  console.warn(notice);
}

const shared = { testTimeout: 30_000, hookTimeout: 60_000 };
const postgres = {
  ...shared,
  name: 'postgres',
  include: STORED,
  exclude: [...SQLITE_ONLY, ...absent],
  env: { BELFRY_TEST_DIALECT: 'postgres' },
  globalSetup: 'test/support/global-postgres.ts',
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    reporters: noSkips ? ['default', new NoSkips()] : ['default'],
    projects: [
      { test: { ...shared, name: 'unit', include: ['test/**/*.test.ts'], exclude: [...STORED, ...absent] } },
      { test: { ...shared, name: 'sqlite', include: STORED, exclude: [...POSTGRES_ONLY, ...absent] } },
      ...(hasPostgres ? [{ test: postgres }] : []),
    ],
  },
});
