import { Logger, makeWorkerUtils, parseCronItems, run } from 'graphile-worker';
import { createAll, jobOf, type Plan } from '../plan.ts';
import { serve } from './peer.ts';
import { senderTo } from './sender.ts';

const [connectionString, mode] = process.argv.slice(2);
const logger = new Logger(() => (level, message) => {
  if (level === 'error') console.error(message);
});
const utils = await makeWorkerUtils({ connectionString, logger });
await utils.migrate();

/** It keeps no history: a job that succeeds is deleted. */
async function jobsLeft(limit: number): Promise<number> {
  const sql = 'SELECT 1 FROM graphile_worker._private_jobs LIMIT $1';
  return (await utils.withPgClient((client) => client.query(sql, [limit]))).rows.length;
}

/** Its cron knows only UTC, and is fixed when it starts. */
function cronItemsOf(plan: Plan): ReturnType<typeof parseCronItems> {
  const due = new Date(plan.dueAt);
  const match = `${due.getUTCMinutes()} ${due.getUTCHours()} * * *`;
  const item = { task: 'send', match, payload: { dueAt: plan.dueAt } };
  return parseCronItems(Array.from({ length: plan.count }, (_, n) => ({ ...item, identifier: jobOf(plan, n).name })));
}

serve({
  async arm(plan) {
    const send = senderTo(plan.url);
    const created =
      mode === 'cron'
        ? null
        : await createAll(plan, ({ dueAt }) => utils.addJob('send', { dueAt }, { runAt: new Date(dueAt) }));
    await run({
      connectionString,
      logger,
      noHandleSignals: true,
      parsedCronItems: mode === 'cron' ? cronItemsOf(plan) : [],
      taskList: { send: (payload, { job }) => send(job.id, (payload as { dueAt: number }).dueAt) },
      preset: {
        worker: { concurrentJobs: 64, pollInterval: 50, localQueue: { size: 500 }, completeJobBatchDelay: 0 },
      },
    });
    return created;
  },
  isSettled: async () => (await jobsLeft(1)) === 0,
  successes: async ({ count }) => count - (await jobsLeft(count)),
});
