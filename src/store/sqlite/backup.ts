import { resolve } from 'node:path';
import Sqlite from 'better-sqlite3';

const PAGES_PER_STEP = 2000;

/** Writes the database as it is at one instant into the empty file `target`. A server goes on writing meanwhile. */
export async function backUp(source: string, target: string, onProgress: (done: number) => void): Promise<void> {
  const connection = new Sqlite(source, { fileMustExist: true });
  try {
    // Without a snapshot held across its steps, the backup would start again at each of the server's commits.
    connection.exec('begin; select count(*) from migration');
    await connection.backup(resolve(target), {
      progress({ totalPages, remainingPages }) {
        onProgress(1 - remainingPages / totalPages);
        return PAGES_PER_STEP;
      },
    });
  } finally {
    connection.close();
  }
}
