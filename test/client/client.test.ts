import { expect, test } from 'vitest';
import { createClient } from '../../src/client/index.ts';
import { ADMIN_KEY, startBelfry } from '../support/belfry.ts';
import { startReceiver } from '../support/receiver.ts';

test('it creates, finds and deletes a schedule, and returns problems as errors', async () => {
  const belfry = await startBelfry();
  const client = createClient({ url: `${belfry.servers[0].url}/`, key: `${ADMIN_KEY}\r\n` });
  const name = 'reports/50% done?';
  const params = { path: { id: name } };
  await client.POST('/v1/schedules', { body: { name, cron: '@daily', labels: { a: '1', b: '2' } } });
  await client.POST('/v1/schedules', { body: { cron: '@daily', labels: { a: '1' } } });

  const { data } = await client.GET('/v1/schedules', { params: { query: { label: ['a:1', 'b:2'] } } });
  expect(data.items).toMatchObject([{ name }]);
  expect((await client.POST('/v1/schedules/{id}/pause', { params })).data.state).toBe('paused');
  expect((await client.DELETE('/v1/schedules/{id}', { params })).response.status).toBe(204);
  expect((await client.GET('/v1/schedules/{id}', { params })).error).toMatchObject({ status: 404, code: 'not_found' });
});

test('text is sent as it is, under the path that the URL has', async () => {
  const { url, requests } = await startReceiver();
  const body = '0 9 * * * echo "hello"\n';
  await createClient({ url: `${url}/belfry`, key: 'k' }).POST('/v1/import', { body, parseAs: 'text' });
  expect(requests).toMatchObject([{ path: '/belfry/v1/import', body }]);
});
