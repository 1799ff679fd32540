import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { readConfig } from '../../src/config.ts';
import { startServer } from '../../src/server.ts';
import { ADMIN_KEY } from '../support/belfry.ts';
import { createTestDatabase } from '../support/database.ts';

const inRepo = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const withoutDates = (text: string) => text.replace(/\d{4}-\d\d-\d\d/g, 'DATE');

/** An example is another process, which checks signatures by the real clock, so the server keeps that clock too. */
async function runExample(name: string) {
  const database = await createTestDatabase();
  const config = readConfig({ BELFRY_LISTEN: '127.0.0.1:0', BELFRY_ADMIN_KEY: ADMIN_KEY, ...database.env });
  const server = await startServer(config, { log: pino({ level: 'silent' }) });
  onTestFinished(async () => {
    await server.stop();
    await database.remove();
  });
  const env = { BELFRY_URL: server.url, BELFRY_KEY: ADMIN_KEY };
  const { stdout } = await promisify(execFile)(process.execPath, [inRepo(`examples/${name}`)], {
    env,
    timeout: 25_000,
  });
  const left = await fetch(`${server.url}/v1/schedules`, { headers: { authorization: `Bearer ${ADMIN_KEY}` } });
  expect(await left.json()).toMatchObject({ items: [] });
  return stdout;
}

function outputShownIn(guide: string) {
  return /^```text\n(.*?)^```/ms.exec(readFileSync(inRepo(`docs/${guide}`), 'utf8'))?.[1] ?? '';
}

test('the long job resumes from its checkpoint, as its guide shows', { timeout: 30_000 }, async () => {
  expect(await runExample('long-job.mjs')).toBe(outputShownIn('long-jobs.md'));
});

test('the pipeline publishes each date once, as its guide shows', { timeout: 30_000 }, async () => {
  const output = await runExample('pipeline.mjs');
  expect(withoutDates(output)).toBe(withoutDates(outputShownIn('pipelines.md')));
  const [replayed, ...backfilled] = output.match(/\d{4}-\d\d-\d\d/g) ?? [];
  expect([...backfilled, replayed]).toEqual([...new Set([replayed, ...backfilled])].sort());
});
