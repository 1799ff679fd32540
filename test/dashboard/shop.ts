import { startBelfry } from '../support/belfry.ts';

const QUARTER = 15 * 60_000;

/** A made-up shop's schedules, after a day in which some things went wrong. `views` has the address of every view. */
export async function startShop() {
  const belfry = await startBelfry({ at: '2027-01-03T07:50:00Z' });
  const { create, ok, receiver } = belfry;
  await ok('PUT', '/v1/calendars/office', { weekend: ['sat', 'sun'], holidays: ['2027-01-01', '2027-12-25'] });
  await ok('PUT', '/v1/job-types/exports', { concurrency: 1, rate_per_sec: 2 });
  const once = { max_retries: 0 };
  const sync = await create('sync-inventory', {
    cron: '*/15 * * * *',
    labels: { team: 'stock' },
    notes: 'Copies stock levels from the warehouse.',
    payload: { warehouse: 'north' },
    ...once,
  });
  await create('send-digests', { every: '1h', start_time: '00:00', labels: { team: 'growth' } });
  await create('refresh-prices', { cron: '*/30 9-18 * * *' });
  await create('extract', { cron: '0 2 * * *' });
  const transform = await create('transform', { run_after_schedule_id: 'extract' });
  await create('load-warehouse', { run_after_schedule_id: 'transform', max_retries: 2 });
  await create('rebuild-search', { run_after_schedule_id: 'transform' });
  await create('morning-report', { cron: '0 7 * * *', wait_for_schedule_ids: ['load-warehouse', 'rebuild-search'] });
  const invoices = await create('monthly-invoices', {
    interval_type: 'monthly',
    days_of_month: [1, 15],
    times_of_day: ['09:00'],
    timezone: 'Europe/Berlin',
    calendar: 'office',
    on_closed_day: 'next',
  });
  await create('purge-carts', { interval_type: 'weekly', days_of_week: ['sun'], times_of_day: ['03:30'] });
  await ok('POST', '/v1/schedules/purge-carts/pause', { note: 'Until the new checkout is live.' });
  const exports = { cron: '45 7 * * *', job_type: 'exports', completion: 'callback', timeout_secs: 7200 };
  for (const name of ['export-orders', 'export-customers']) await create(name, exports);
  const { login_id } = await ok('POST', '/v1/logins', { name: 'analytics', max_schedules: 50 });
  await ok('POST', `/v1/logins/${login_id}/keys`, { name: 'wall screen', read_only: true, expires_at: '2027-06-30' });

  receiver.answer(() => 'hold');
  for (let step = 0; step < 97; step++) {
    await belfry.leap(QUARTER - (belfry.clock.now() % QUARTER) + 3 + ((step * step) % 11) + (step === 40 ? 25 : 0));
    while (receiver.held.size > 0) {
      await belfry.leap(400 + ((step * 37) % 23) * 40);
      for (const request of [...receiver.held]) {
        const down = request.path === '/sync-inventory' && [30, 31, 32, 33, 90, 93].includes(step);
        const fails = down || request.path === '/load-warehouse';
        request.reply(
          fails ? { status: 503, body: { error: 'The warehouse is in maintenance.' } } : { body: { rows: step } },
        );
      }
      await belfry.idle();
    }
  }
  await belfry.leap(4 * 60_000);

  const lastRun = async (name: string) => (await belfry.runs(name)).at(-1).run_id;
  const views = {
    overview: '/',
    schedules: '/schedules',
    schedule: `/schedules/${sync.schedule_id}`,
    pipeline: `/schedules/${transform.schedule_id}`,
    new: '/schedules/new',
    edit: `/schedules/${invoices.schedule_id}/edit`,
    runs: '/runs',
    'failed-run': `/runs/${await lastRun('load-warehouse')}`,
    'gated-run': `/runs/${await lastRun('morning-report')}`,
    'limited-run': `/runs/${await lastRun('export-customers')}`,
    calendars: '/calendars',
    'job-types': '/job-types',
    logins: '/logins',
    login: `/logins/${login_id}`,
    'own-login': `/logins/${(await ok('GET', '/v1/me')).login_id}`,
  };
  return { belfry, views };
}
