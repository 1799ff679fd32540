import { PgBoss } from 'pg-boss';
import { createAll } from '../plan.ts';
import { serve } from './peer.ts';
import { senderTo } from './sender.ts';

const [connectionString] = process.argv.slice(2);
// Creates through an instance that does not also scan the schedules each second.
const creator = await new PgBoss({ connectionString, schedule: false, supervise: false }).start();
await creator.createQueue('bench');

async function successes(): Promise<number> {
  const sql = "SELECT count(*) FROM pgboss.job WHERE name = 'bench' AND state = 'completed'";
  return Number((await creator.getDb().executeSql(sql)).rows[0].count);
}

serve({
  async arm(plan) {
    const send = senderTo(plan.url);
    const created = await createAll(plan, ({ name, cron, timezone }) =>
      creator.schedule('bench', cron.replace(/^0 /, ''), {}, { key: name, tz: timezone }),
    );
    const boss = new PgBoss({ connectionString, cronMonitorIntervalSeconds: 1 });
    await boss.start();
    const tuning = { batchSize: 1000, localConcurrency: 2, pollingIntervalSeconds: 0.5, burstWhenBatchFull: true };
    await boss.work('bench', tuning, async (jobs) => {
      await Promise.all(jobs.map(({ id }) => send(id, plan.dueAt)));
    });
    return created;
  },
  isSettled: async ({ count }) => (await successes()) >= count,
  successes,
});
