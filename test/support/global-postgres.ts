import { startPostgres } from './postgres.ts';

/** Starts the one PostgreSQL that the tests of a run share, each in a schema of its own. */
export async function setup() {
  const postgres = await startPostgres({ fsync: 'off' });
  process.env.BELFRY_TEST_POSTGRES = postgres.url;
  return postgres.stop;
}
