import { type Config, StartError } from './config.ts';
import { adminKeyIn, prepareDataDir } from './data-dir.ts';
import type { Database } from './store/database.ts';

/** Opens and migrates the configured database, loading only its own driver, and finds the admin's key. */
export async function openStorage(config: Config): Promise<{ db: Database; adminKey: string }> {
  const { databaseUrl, dataDir, adminKey } = config;
  try {
    if (databaseUrl !== null) {
      if (adminKey === null) throw new Error('BELFRY_ADMIN_KEY is not set.');
      const { openPostgres } = await import('./store/postgres/database.ts');
      return { db: await openPostgres(databaseUrl), adminKey };
    }
    const { openSqlite } = await import('./store/sqlite/database.ts');
    const db = await openSqlite(prepareDataDir(dataDir));
    return { db, adminKey: adminKeyIn(dataDir, adminKey) };
  } catch (error) {
    const what = databaseUrl === null ? `BELFRY_DATA_DIR: cannot use ${dataDir}` : 'BELFRY_DATABASE_URL: cannot use it';
    const { message } = error as Error;
    const hint = message.includes('Invalid URL') ? ' Percent-encode its password.' : '';
    throw new StartError(`${what}: ${message}${hint}`);
  }
}
