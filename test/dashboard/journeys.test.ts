import { expect, test } from 'vitest';
import { ADMIN_KEY, startBelfry } from '../support/belfry.ts';
import { withBrowser } from './browser.ts';

const open = withBrowser();
const cron = '0 9 * * *';

test('signing in refuses a wrong key, keeps the address, serves a new tab, and ends with the key', async () => {
  const belfry = await startBelfry();
  const { key, key_id } = await belfry.ok('POST', '/v1/logins/admin/keys');
  const { page, field, press, see, heading, refreshes } = await open(belfry, '/calendars', null);
  await field('Key').fill('wrong');
  await press('Sign in');
  await see('unknown, revoked or expired');
  await field('Key').fill(` ${key} `);
  await press('Sign in');
  await heading('Calendars');

  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await tab.getByRole('heading', { name: 'Calendars' }).waitFor();
  expect(await tab.evaluate(() => JSON.stringify([localStorage, document.cookie]))).not.toContain(key);
  await tab.close();

  await belfry.ok('DELETE', `/v1/logins/admin/keys/${key_id}`);
  await refreshes();
  await field('Key').fill(ADMIN_KEY);
});

test('a run is watched from due to done, with no reload', async () => {
  const belfry = await startBelfry();
  belfry.receiver.answer(() => 'hold');
  await belfry.create('report', { cron });
  const { see, card, follow, refreshes } = await open(belfry);
  await see('report', card('Due next'));
  await belfry.leapTo('2027-01-04T09:00:00Z');
  await refreshes();
  await follow('report', card('Running'));
  await see('Try 1 of 6 is under way.');

  await belfry.leap(1500);
  belfry.receiver.requests[0].reply({ body: '{"id": 12345678901234567891}' });
  await refreshes();
  await see('It succeeded at the first try.');
  await see('1.5 s', card('Tries'));
  await see('12345678901234567891', card('Details'));
  await follow('Overview');
  await see('1 succeeded');
});

test('a failure is found, replayed, and followed down its chain to the gate that it held shut', async () => {
  const belfry = await startBelfry();
  belfry.receiver.answer(({ path }) => (path === '/load' ? { status: 503, body: 'Back soon' } : {}));
  await belfry.create('extract', { cron });
  await belfry.create('load', { run_after_schedule_id: 'extract', max_retries: 0 });
  await belfry.create('publish', { cron, wait_for_schedule_ids: ['load'] });
  await belfry.leapTo('2027-01-04T09:00:00Z');
  const { see, card, follow, press, heading, refreshes } = await open(belfry);

  await follow('publish', card('Waiting'));
  await see('It waits at a gate');
  await see('Failed', card('Its gates'));
  await follow(/09:00/, card('Its gates'));
  await see('HTTP 503', card('Tries'));
  await see('Back soon', card('Tries'));
  await see('extract', card('Its chain'));

  belfry.receiver.answer(() => ({}));
  await press('Replay');
  await see('Replay of');
  await refreshes();
  await see('It succeeded at the first try.');
  await follow('← load');
  await follow(/^publish Succeeded/, card('Chain and gates'));
  await heading('publish');
  await follow(/^extract Succeeded/, card('Chain and gates'));
  await heading('extract');
  expect(belfry.receiver.requests.map(({ path }) => path)).toEqual(['/extract', '/load', '/load', '/publish']);
});

test('schedules are searched, paused, run, backfilled and deleted, and a run is cancelled', async () => {
  const belfry = await startBelfry();
  await belfry.create('alpha', { cron });
  await belfry.create('beta', { cron, labels: { team: 'data' } });
  const { page, field, press, see, follow, dialog, card, heading } = await open(belfry, '/schedules');
  await see('beta');
  await field('Search').fill('ALP');
  await page.getByText('beta').waitFor({ state: 'detached' });
  expect(page.url()).toMatch(/#\/schedules\?q=ALP$/);
  await press('Pause: alpha');
  await see('Paused alpha.');
  expect((await belfry.schedule('alpha')).paused).toBe(true);
  await press('Resume: alpha');
  await see('Resumed alpha.');

  await follow('alpha');
  await press('Backfill');
  await field('From').fill('2027-01-01');
  await field('To').fill('2027-01-03');
  await press('Make the runs');
  await see('Made 3 runs.');
  await belfry.idle();
  belfry.receiver.answer(() => 'hold');
  await press('Run now: alpha');
  await see('Made a run of alpha.');
  await follow('Mon 4 Jan, 08:00', card('Latest runs'));
  await press('Cancel run');
  await press('Cancel run', dialog);
  await see('Someone cancelled it');

  await follow('← alpha');
  await press('Delete');
  await press('Go back');
  expect((await belfry.schedule('alpha')).recent_statuses).toEqual([
    'succeeded',
    'succeeded',
    'succeeded',
    'cancelled',
  ]);
  await press('Delete');
  await press('Delete', dialog);
  await heading('Schedules');
  expect((await belfry.request('GET', '/v1/schedules/alpha')).status).toBe(404);
});

test('calendars, job types, logins and keys are made and removed', async () => {
  const belfry = await startBelfry();
  const { page, field, press, see, follow, dialog } = await open(belfry, '/calendars');
  async function fillIn(button: string, typed: Record<string, string>, confirm = 'Save') {
    await press(button);
    for (const [label, value] of Object.entries(typed)) await field(label).fill(value);
    await press(confirm, dialog);
  }

  await fillIn('New calendar', { Name: 'office', Holidays: '2027-12-25\n2027-12-26' });
  await see('2 holidays, the next on 2027-12-25');
  await fillIn('New calendar', { Name: 'office' });
  await see('already a calendar', dialog);
  await page.keyboard.press('Escape');
  await press('Edit');
  await belfry.ok('PUT', '/v1/calendars/office', { weekend: [], holidays: ['2027-05-01'] });
  await press('Save');
  await see('Someone has changed this', dialog);
  await press('Go back');
  await fillIn('Delete', {}, 'Delete');
  await see('no calendars');

  await follow('Job types');
  await fillIn('New job type', { Name: 'mail', 'Runs at once': '4' });
  await see('Saved mail.');
  await fillIn('Edit', { 'Starts a second': '0.5' });
  await see('0.5', page.getByRole('table'));
  expect(await belfry.ok('GET', '/v1/job-types/mail')).toMatchObject({ concurrency: 4, rate_per_sec: 0.5 });

  await follow('Logins');
  await fillIn('New login', { Name: 'team' });
  await fillIn('New key', { Name: 'deploys' }, 'Make it');
  const key = await page.locator('pre').textContent();
  const member = await open(belfry, '/', key);
  await member.follow('Keys');
  await member.see('deploys');
  expect(await member.page.getByRole('link', { name: 'Logins' }).count()).toBe(0);
  await fillIn('Revoke', {}, 'Revoke');
  await see('It has no keys.');
  expect((await belfry.request('GET', '/v1/me', undefined, { key })).status).toBe(401);
});
