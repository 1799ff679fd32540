import { expect, test } from 'vitest';
import { verifyJob } from '../../src/client/index.ts';
import { START, startBelfry } from '../support/belfry.ts';
import { startReceiver } from '../support/receiver.ts';

const JOB = { completion: 'callback', timeout_secs: 30, heartbeat_increment: 20, backoff: { initial_secs: 1 } };

async function started({ webhook = {}, ...fields }: Record<string, unknown> = {}, env = {}) {
  const belfry = await startBelfry({ env });
  const { url, requests } = belfry.receiver;
  await belfry.create('job', { cron: '0 0 1 1 *', ...JOB, ...fields, webhook: { url, ...(webhook as object) } });
  const { secret } = await belfry.ok('GET', '/v1/signing-secret');
  const { run_id } = await belfry.ok('POST', '/v1/schedules/job/run');
  const latest = (options = {}) => verifyJob(requests.at(-1), { secret, now: () => belfry.clock.now(), ...options });
  return { belfry, run_id, latest };
}

test('a job resumes from each kind of checkpoint, and completes', async () => {
  const { belfry, run_id, latest } = await started({ payload: { page: 1 } });
  const first = latest();
  expect(first).toMatchObject({ run_id, name: 'job', scheduled_for: START, current_try: 0, hasEnvelope: true });
  expect([first.jsonPayload(), first.blobPayload()]).toEqual([{ page: 1 }, null]);
  await first.checkpointJson('page 2');
  expect(await first.fail(new Error('The disk is full.'))).toMatchObject({ status: 'pending' });
  expect(first.isExpired()).toBe(true);
  await belfry.pass(1000);

  const second = latest();
  expect(second.jsonPayload()).toBe('page 2');
  await second.checkpointBlob(Uint8Array.of(0, 255, 10));
  await second.fail();
  await belfry.pass(2000);

  const third = latest();
  expect([...third.blobPayload()]).toEqual([0, 255, 10]);
  expect(third.jsonPayload).toThrow(/blobPayload/);
  await expect(third.complete(1n)).rejects.toThrow(/BigInt/);
  expect(await third.complete({ pages: 3 })).toMatchObject({ status: 'succeeded', result: { pages: 3 } });
  const errors = (await belfry.run(run_id)).tries.map(({ error }) => error);
  expect(errors).toEqual(['The disk is full.', 'The job reported a failure.', null]);
});

test('a heartbeat moves the expiry', async () => {
  const { belfry, latest } = await started();
  const job = latest();
  await belfry.pass(20_000);
  await job.heartbeat();
  expect(job.expires_at).toBe('2027-01-04T08:00:40.000Z');
  await belfry.pass(19_999);
  expect(job.isExpired()).toBe(false);
  await belfry.pass(1);
  expect(job.isExpired()).toBe(true);
});

test('a job learns of a cancel from its next report', async () => {
  const { belfry, run_id, latest } = await started();
  const job = latest();
  await belfry.ok('POST', `/v1/runs/${run_id}/cancel`);
  await expect(job.heartbeat()).rejects.toMatchObject({ name: 'ReportError', status: 409, code: 'try_ended' });
  expect(job.isExpired()).toBe(true);
});

test.each([
  [{ method: 'GET' }, null],
  [{ body: '{"run_id": "1", "name": "mine"}' }, { run_id: '1', name: 'mine' }],
])('with no envelope (%j), the headers give the job', async (webhook, payload) => {
  const { run_id, latest } = await started({ webhook });
  const job = latest();
  expect(job).toMatchObject({ run_id, scheduled_for: START, current_try: 0, hasEnvelope: false });
  expect([job.name, job.jsonPayload(), job.isExpired()]).toEqual([undefined, payload, false]);
  await job.heartbeat();
  expect(job.expires_at).toBe('2027-01-04T08:00:30.000Z');
  expect(await job.fail('No.', { retry: false, result: 1 })).toMatchObject({ reason: 'reported', result: 1 });
});

test('either secret verifies during a rotation, and a job with no callback cannot report', async () => {
  const { belfry, latest } = await started({ completion: 'response', webhook: { body: 'a=1' } });
  const { secret } = await belfry.ok('POST', '/v1/signing-secret/rotate');
  const { run_id } = await belfry.ok('POST', '/v1/schedules/job/run');
  for (const job of [latest(), latest({ secret })]) expect(job).toMatchObject({ run_id, body: 'a=1' });
  await expect(latest().complete()).rejects.toThrow(/completion: callback/);
});

test('a report is repeated while Belfry is away, for as long as allowed', async () => {
  const proxy = await startReceiver();
  const { run_id, latest } = await started({}, { BELFRY_PUBLIC_URL: `${proxy.url}/belfry` });
  const replies = [{ status: 502, body: '<h1>Bad Gateway</h1>' }, { body: { status: 'succeeded' } }];
  proxy.answer(() => replies.shift() ?? { status: 503, headers: { 'retry-after': '61' } });
  expect(await latest().complete(5)).toEqual({ status: 'succeeded' });
  const sent = { path: `/belfry/v1/runs/${run_id}/complete`, body: '{"result":5}' };
  expect(proxy.requests).toMatchObject([sent, sent]);

  await expect(latest().heartbeat()).rejects.toMatchObject({ status: 503, code: null });
  expect(proxy.requests).toHaveLength(3);
});

test('a report that gets no answer says so', async () => {
  const { belfry, latest } = await started();
  await belfry.stop();
  await expect(latest({ retrySecs: 0 }).heartbeat()).rejects.toMatchObject({ name: 'ReportError', status: null });
});
