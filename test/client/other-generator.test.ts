import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateApi } from 'swagger-typescript-api';
import { expect, test } from 'vitest';
import { compileAndRun, REPO, scratchFolder } from '../install/scratch.ts';
import { ADMIN_KEY, startBelfry } from '../support/belfry.ts';

const program = (url: string) => `
import { Api, type Schedule } from './api.js';

const { schedules } = new Api({
  baseUrl: '${url}',
  securityWorker: () => ({ headers: { authorization: 'Bearer ${ADMIN_KEY}' } }),
});
const list = async (): Promise<Schedule[]> => (await schedules.listSchedules({ label: ['team:data'] })).data.items;

const input = { name: 'report', cron: '0 9 * * *', notes: 'Soon gone', max_retries: 2, labels: { team: 'data' } };
const { schedule_id } = (await schedules.createSchedule(input)).data;
await schedules.patchSchedule(schedule_id, { cron: '0 10 * * *', notes: null });
const before = await list();
const { status } = await schedules.deleteSchedule(schedule_id);
console.log(JSON.stringify({ before, status, after: await list() }));
`;

test('a client from an unrelated generator compiles, then creates, patches, lists and deletes', async () => {
  const folder = scratchFolder();
  const input = join(REPO, 'openapi/openapi.json');
  await generateApi({ input, output: folder, fileName: 'api.ts', moduleNameFirstTag: true, silent: true });
  // The generator exempts its own output from type checks.
  const generated = join(folder, 'api.ts');
  writeFileSync(generated, readFileSync(generated, 'utf8').replace('// @ts-nocheck', ''));
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');

  const belfry = await startBelfry();
  expect(JSON.parse(await compileAndRun(folder, program(belfry.servers[0].url)))).toMatchObject({
    before: [{ name: 'report', next_run_at: '2027-01-04T10:00:00.000Z', notes: null, max_retries: 2 }],
    status: 204,
    after: [],
  });
});
