// An import that saves its place after each page, dies halfway, and carries on from there. See docs/long-jobs.md.
// Usage: BELFRY_KEY=$(cat data/admin.key) node examples/long-job.mjs
import { setTimeout as sleep } from 'node:timers/promises';
import { api, receive, until } from './connect.mjs';

async function report(callback, kind, body) {
  const headers = { authorization: `Bearer ${callback.token}`, 'content-type': 'application/json' };
  const answer = await fetch(`${callback.url}/${kind}`, { method: 'POST', headers, body: JSON.stringify(body) });
  // A 409 means that this try is over, and that another may have the work by now.
  if (!answer.ok) throw new Error(`Belfry answered ${answer.status} to ${kind}.`);
}

async function importPages({ payload, current_try, callback }) {
  for (let page = payload.next_page; page <= payload.pages; page++) {
    if (current_try === 0 && page === 3) return console.log('try 0: dies without a word');
    await sleep(50);
    console.log(`try ${current_try}: imported page ${page}`);
    // A checkpoint replaces the whole payload, so it carries the rest along.
    await report(callback, 'checkpoint', { ...payload, next_page: page + 1 });
  }
  await report(callback, 'complete', { result: { pages: payload.pages } });
}

const job = await receive((_path, envelope) => {
  // Not awaited: the answer goes out now, and the work goes on.
  importPages(envelope).catch((error) => console.log(`stopped: ${error.message}`));
  return { status: 202 };
});

// Paused, it runs only when asked. The waits are short so that you need not sit through them.
const { schedule_id } = await api('POST', '/schedules', {
  cron: '0 2 * * *',
  paused: true,
  webhook: { url: job.url },
  payload: { pages: 4, next_page: 1 },
  completion: 'callback',
  timeout_secs: 2,
  heartbeat_increment: 2,
  backoff: { initial_secs: 0.1 },
});
try {
  const { run_id } = await api('POST', `/schedules/${schedule_id}/run`, {});
  const { status, result } = await until(async () => {
    const run = await api('GET', `/runs/${run_id}`);
    return run.finished_at && run;
  });
  console.log(status, JSON.stringify(result));
} finally {
  await api('DELETE', `/schedules/${schedule_id}`);
  job.close();
}
