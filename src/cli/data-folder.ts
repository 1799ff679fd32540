import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Option } from 'commander';
import { Failure } from './failure.ts';

export function dataDirOption(): Option {
  return new Option('--data-dir <path>', "the server's folder (default: ./data) [BELFRY_DATA_DIR]");
}

/** A mistyped folder would otherwise get a new database, and the command would seem to have worked. */
export function existingDatabase(dataDir: string): string {
  const file = join(dataDir, 'belfry.db');
  if (!existsSync(file))
    throw new Failure(`There is no belfry.db in ${dataDir}. Name the server's folder with --data-dir.`);
  return file;
}
