// Writes openapi/openapi.json as a real server describes itself. With --check, only compares.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readConfig } from '../src/config.ts';
import { createLog } from '../src/log.ts';
import { startServer } from '../src/server.ts';

const FILE = new URL('../openapi/openapi.json', import.meta.url);

async function served(dataDir: string): Promise<string> {
  const config = readConfig({ BELFRY_LISTEN: '127.0.0.1:0', BELFRY_DATA_DIR: dataDir });
  const server = await startServer(config, { log: createLog('error') });
  try {
    const response = await fetch(`${server.url}/openapi.json`);
    if (!response.ok) throw new Error(`/openapi.json answered ${response.status}.`);
    return `${JSON.stringify(await response.json(), null, 2)}\n`;
  } finally {
    await server.stop();
  }
}

const dataDir = await mkdtemp(join(tmpdir(), 'belfry-openapi-'));
const text = await served(dataDir).finally(() => rm(dataDir, { recursive: true }));

if (!process.argv.includes('--check')) await writeFile(FILE, text);
else if (text !== (await readFile(FILE, 'utf8'))) {
  console.error('openapi/openapi.json does not match the routes. Run: npm run openapi');
  process.exitCode = 1;
}
