import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { FLAGS, type Flags, readConfig, StartError } from '../config.ts';
import { DatabaseClock } from '../engine/database-clock.ts';
import { systemClock } from '../model/clock.ts';
import { Unavailable } from '../model/problem.ts';

export function resetAdminKeyCommand(): Command {
  const command = new Command('reset-admin-key')
    .description('write a new admin.key, or install BELFRY_ADMIN_KEY, and revoke the key before')
    .action(resetAdminKey);
  for (const { usage, help, variable } of FLAGS) {
    if (variable === 'BELFRY_DATA_DIR') command.option(usage, `${help} [${variable}]`);
  }
  return command;
}

async function resetAdminKey(flags: Flags): Promise<void> {
  const config = readConfig(process.env, flags);
  // A mistyped folder would otherwise get a new database, and the key that was to be revoked would live on.
  if (config.databaseUrl === null && !existsSync(join(config.dataDir, 'belfry.db'))) {
    throw new StartError(`There is no belfry.db in ${config.dataDir}. Name the server's folder with --data-dir.`);
  }
  const [{ createLog }, { openStorage }, { install, SpentKey }, { acquireLease, releaseLease }] = await Promise.all([
    import('../log.ts'),
    import('../storage.ts'),
    import('../operations/install.ts'),
    import('../operations/leases.ts'),
  ]);
  const file = join(config.dataDir, 'admin.key');
  // Opening the storage writes a new key where it finds none.
  if (config.adminKey === null) rmSync(file, { force: true });
  const { db, adminKey } = await openStorage(config);
  try {
    const clock = new DatabaseClock(systemClock, () => db.time());
    await clock.sync();
    // The lease keeps the new key's id apart from those that a running server makes.
    const parts = { db, clock, lease: await acquireLease({ db, clock }), log: createLog('silent') };
    await install(parts, adminKey, true).finally(() => releaseLease(parts));
  } catch (error) {
    if (error instanceof SpentKey) throw new StartError(error.message);
    throw error instanceof Unavailable ? new StartError(`${error.message} Run this command again.`) : error;
  } finally {
    await db.close();
  }
  const done =
    config.adminKey === null
      ? `The new admin key is in ${file}.`
      : 'The admin key is now the value of BELFRY_ADMIN_KEY.';
  console.log(`${done} Any that it replaces stops working within 2 seconds.`);
}
