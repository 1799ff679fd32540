import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { copyRepo, freePorts, launch, newcomerEnv, REPO, scratchFolder } from './scratch.ts';

const withoutTimes = (text: string) => text.replace(/\d{4}-[\d-]+T[\d:.]+Z/g, 'TIME').trim();

test("the README's commands, in a fresh clone, end with a verified webhook", { timeout: 150_000 }, async () => {
  const scratch = scratchFolder();
  const clone = join(scratch, 'belfry');
  mkdirSync(clone);
  copyRepo(clone);
  const env = newcomerEnv(scratch);
  const [apiPort, receiverPort] = await freePorts(2);
  const api = `http://localhost:${apiPort}`;
  const quickStart = readFileSync(join(REPO, 'README.md'), 'utf8')
    .split(/^## /m)[1]
    .replace(/localhost:(8080|3000)/g, (_, port) => `localhost:${port === '8080' ? apiPort : receiverPort}`);
  const [serve, create, sample, tidy] = [...quickStart.matchAll(/^```\w*\n(.*?)^```/gms)].map((block) => block[1]);
  const paste = (commands: string, more = {}) => launch(['sh', '-ec', commands], clone, { ...env, ...more });

  // With `exec`, the signal below goes to npm alone, as a process manager's would.
  const server = paste(serve.replace(/^npm start/m, 'exec $&'), { PORT: apiPort });
  await server.printed(new RegExp(`http://127.0.0.1:${apiPort}`));
  const receiver = paste(create, { PORT: receiverPort, BELFRY_URL: api });
  const [line] = await receiver.printed(/^(verified|refused) .*\n/m);
  expect(withoutTimes(line)).toBe(withoutTimes(sample));
  expect((await fetch(`http://localhost:${receiverPort}`, { method: 'POST', body: '{}' })).status).toBe(401);

  const BELFRY_KEY = readFileSync(join(clone, 'data/admin.key'), 'utf8').trim();
  const get = (path: string) => fetch(api + path, { headers: { authorization: `Bearer ${BELFRY_KEY}` } });
  await vi.waitFor(async () => expect(await (await get('/v1/runs')).text()).toContain('"succeeded"'), 10_000);
  await receiver.signalGroup('SIGINT');
  expect((await paste(tidy, { BELFRY_KEY }).ended).output).toContain('"status":"succeeded"');
  expect((await get('/v1/schedules/hello')).status).toBe(404);

  server.child.kill('SIGTERM');
  const { status, output } = await server.ended;
  expect(status).toBe(0);
  expect(output).not.toContain('EBADENGINE');
  expect(output).not.toContain(BELFRY_KEY);
});
