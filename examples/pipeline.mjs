// Import, validate, two reports and publish: a failed night, its replay, and a backfill. See docs/pipelines.md.
// Usage: BELFRY_KEY=$(cat data/admin.key) node examples/pipeline.mjs
import { api, receive, until } from './connect.mjs';

const DAY = 86_400_000;
let sourceIsDown = true;
let alerted = false;
const published = [];

const jobs = await receive((path, message) => {
  if (path === '/alerts') {
    for (const { kind, name } of message.alerts) console.log(`alert: ${name} ${kind}`);
    alerted = true;
    return {};
  }
  if (path === '/import') return sourceIsDown ? { status: 503 } : { result: { rows: 120 } };
  if (path === '/publish') {
    published.push(message.scheduled_for);
    console.log(`published ${message.scheduled_for.slice(0, 10)}: ${message.parent.result.rows} rows`);
  }
  // Each step is sent only its parent's result, so it passes on what later ones need.
  return { result: message.parent.result };
});

function step(name, fields) {
  return api('POST', '/schedules', { name: `demo-${name}`, webhook: { url: `${jobs.url}/${name}` }, ...fields });
}

await step('import', { cron: '0 2 * * *', timezone: 'UTC', max_retries: 0, alerts: { url: `${jobs.url}/alerts` } });
try {
  await step('validate', { run_after_schedule_id: 'demo-import' });
  await step('sales', { run_after_schedule_id: 'demo-validate' });
  await step('stock', { run_after_schedule_id: 'demo-validate' });
  await step('publish', { run_after_schedule_id: 'demo-sales', wait_for_schedule_ids: ['demo-stock'] });

  console.log('The source is down.');
  const failed = await api('POST', '/schedules/demo-import/run', {});
  await until(() => alerted);

  console.log('It is back: one replay runs the rest.');
  sourceIsDown = false;
  await api('POST', `/runs/${failed.run_id}/replay`, {});
  await until(() => published.length > 0);

  console.log('A backfill of three nights.');
  const to = Date.parse(failed.scheduled_for) - DAY;
  const range = { from: new Date(to - 3 * DAY + 1), to: new Date(to) };
  const { count } = await api('POST', '/schedules/demo-import/backfill', range);
  await until(() => published.length > count);
} finally {
  await api('DELETE', '/schedules/demo-import?cascade=true');
  jobs.close();
}
