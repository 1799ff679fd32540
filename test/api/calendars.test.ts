import { expect, test } from 'vitest';
import { type Belfry, startBelfry } from '../support/belfry.ts';

const PATH = '/v1/calendars/office';
const weekend = ['saturday', 'sunday'];
const on = (date: string) => `DTSTART;VALUE=DATE:${date}`;

/** Each event is its lines, joined by "|". */
function ics(...events: string[]) {
  const lines = events.map((event) => `BEGIN:VEVENT|${event}|END:VEVENT`);
  return ['BEGIN:VCALENDAR', 'VERSION:2.0', ...lines, 'END:VCALENDAR', ''].join('|').replaceAll('|', '\r\n');
}

function upload(belfry: Belfry, file: string, query = '?weekend=sat,sun', type = 'Text/Calendar; charset=utf-8') {
  return belfry.request('PUT', PATH + query, file, { headers: { 'content-type': type } });
}

test('a calendar is made from dates and days as typed, read back, listed and deleted', async () => {
  const belfry = await startBelfry();
  const holidays = ['2027/12/24', ' 2027-1-6 ', '20271224', '2027-05-01T00:00:00+02:00'];
  const made = await belfry.request('PUT', PATH, { holidays, weekend: ['SUN', ' Saturday', 'sat'] });
  expect(made.status).toBe(201);
  expect(made.body).toMatchObject({ name: 'office', holidays: ['2027-01-06', '2027-05-01', '2027-12-24'], weekend });
  await belfry.leap(1000);
  expect(await belfry.request('PUT', PATH, await belfry.ok('GET', PATH))).toMatchObject({
    status: 200,
    body: made.body,
  });
  expect(await belfry.ok('GET', '/v1/calendars')).toEqual({ items: [made.body], next_cursor: null });

  await belfry.create('report', { cron: '0 9 * * *', calendar: 'office', on_closed_day: 'skip' });
  expect((await belfry.request('DELETE', PATH)).status).toBe(409);
  await belfry.ok('DELETE', '/v1/schedules/report');
  expect((await belfry.request('DELETE', PATH)).status).toBe(204);
  expect((await belfry.request('GET', PATH)).status).toBe(404);
});

test('every fault in JSON is listed', async () => {
  const belfry = await startBelfry();
  async function faults(body: object) {
    return (await belfry.request('PUT', PATH, body)).body.errors.map(({ pointer, code }) => `${pointer} ${code}`);
  }
  expect(await faults({ holidays: ['01/02/2027', '2027-02-30', '2027-02-01 09:00', 5] })).toEqual([
    '/holidays/3 wrong_type',
    '/weekend required',
    '/holidays/0 invalid_time',
    '/holidays/1 invalid_time',
    '/holidays/2 invalid_date',
  ]);
  expect(await faults({ weekend: 'mon tue wed thu fri sat sun'.split(' ') })).toEqual(['/weekend no_open_day']);
  expect(await faults({ weekend: ['6'] })).toEqual(['/weekend/0 invalid_weekday']);
});

test('a file gives the days of its events, however it was saved', async () => {
  const belfry = await startBelfry();
  const file = ics(
    `SUMMARY:Works| holiday|${on('20270802')}|DTEND;VALUE=DATE:20270805`,
    `${on('20270106')}|DTEND;VALUE=DATE:20270106`,
    'DTSTART:20270201|DURATION:P2D',
    'DTSTART;TZID=Europe/Berlin:20270308T000000|DTEND;TZID=Europe/Berlin:20270308T235959',
    `${on('20270401')}|STATUS:CANCELLED`,
    `UID:a|${on('20271125')}|RRULE:FREQ=YEARLY;BYMONTH=11;BY| DAY=4TH;COUNT=5|EXDATE;VALUE=DATE:20281123`,
    `UID:a|RECURRENCE-ID;VALUE=DATE:20291122|${on('20291123')}`,
    `UID:a|RECURRENCE-ID;VALUE=DATE:20301128|${on('20301128')}|STATUS:CANCELLED`,
    `${on('20280229')}|RRULE:FREQ=YEARLY;UNTIL=20320229|RDATE;VALUE=DATE:20330301`,
    `${on('20270106')}|RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30`,
  );
  const holidays = [
    ...['01-06', '02-01', '02-02', '03-08', '08-02', '08-03', '08-04', '11-25'].map((day) => `2027-${day}`),
    ...['2028-02-29', '2029-11-23', '2031-11-27', '2032-02-29', '2033-03-01'],
  ];
  for (const saved of [file, `\uFEFF${file}`, file.replaceAll('\r\n', '\n').trim(), file + file]) {
    expect((await upload(belfry, saved)).body).toMatchObject({ holidays, weekend });
  }
  const { body } = await upload(belfry, ics(`${on('16011225')}|RRULE:FREQ=YEARLY`), '?weekend=');
  expect([body.holidays[0], body.holidays.at(-1), body.weekend]).toEqual(['2017-12-25', '2057-12-25', []]);
});

test('a file that cannot be used is refused with the reason, and changes nothing', async () => {
  const belfry = await startBelfry();
  const good = ics(on('20270106'));
  await upload(belfry, good);
  const refusals: [Parameters<typeof upload>[1], RegExp, string?, string?][] = [
    [good, /Content-Type: text\/calendar/, '', 'application/json'],
    [good, /Content-Type: text\/calendar/, '', 'application/x-www-form-urlencoded'],
    [good, /\?weekend=sat,sun/, ''],
    [good.replaceAll('\r\n', ''), /--data-binary/],
    [good.replace('END:VCALENDAR', ''), /did not end/],
    ['', /BEGIN:VCALENDAR/],
    [ics('SUMMARY:Lunch|DTSTART:20270106T120000Z'), /"Lunch" has a time of day/],
    [ics(on('20270230')), /DTSTART that is not a date/],
    [ics(`SUMMARY${';A=b'.repeat(20_000)}:Odd`), /too many parameters/],
    [ics(`CATEGORIES:${'a,'.repeat(70_000)}`), /lines and values at most/],
    [ics('SUMMARY:Undated'), /has no date/],
    [ics(`${on('20270106')}|RRULE:FREQ=SECONDLY`), /FREQ must be/],
    [ics(`${on('20270106')}|RRULE:FREQ=DAILY`), /days in a row/],
    [ics(`${on('10000106')}|RRULE:FREQ=DAILY`), /too long ago/],
    [ics(`${on('20270106')}|DTEND;VALUE=DATE:99990101`), /than can be expanded/],
  ];
  for (const [file, reason, query, type] of refusals) {
    const { status, body } = await upload(belfry, file, query, type);
    expect(body.detail).toMatch(reason);
    expect([400, 422]).toContain(status);
  }
  expect((await belfry.ok('GET', PATH)).holidays).toEqual(['2027-01-06']);
  expect((await upload(belfry, ics(`${on('20270107')}|DESCRIPTION:${'x'.repeat(2 ** 21)}`))).status).toBe(200);
});

test('a change moves next runs, and never doubles or loses one', async () => {
  const belfry = await startBelfry();
  const close = (...days: string[]) =>
    belfry.ok('PUT', PATH, { holidays: days.map((day) => `2027-01-${day}`), weekend });
  const next = async () => (await belfry.schedule('pay')).next_run_at;
  const nine = (day: string) => `2027-01-${day}T09:00:00.000Z`;
  await close();
  await belfry.create('pay', { cron: '0 9 * * TUE', calendar: 'office', on_closed_day: 'previous' });
  expect(await next()).toBe(nine('05'));

  await close('05');
  expect(await next()).toBe(nine('04'));
  await belfry.leapTo(nine('04'));
  await belfry.leap(1000);
  await close();
  expect(await next()).toBe(nine('12'));

  await belfry.leapTo('2027-01-11T12:00:00Z');
  await close('12', '19');
  await belfry.restart();
  expect(await next()).toBe(nine('12'));
  await belfry.leapTo(nine('12'));
  expect(await next()).toBe(nine('18'));
  expect((await belfry.runs('pay')).map((run) => run.scheduled_for)).toEqual([nine('04'), nine('12')]);
  expect(belfry.receiver.requests).toHaveLength(2);
});
