import { setTimeout as sleep } from 'node:timers/promises';
import { inLines } from '../lines.ts';
import { startOrigin } from '../origin.ts';
import { jobOf, type Plan, STEADY_RATE } from '../plan.ts';
import { serve } from './peer.ts';
import { senderTo } from './sender.ts';

async function sendAll(plan: Plan): Promise<void> {
  const send = senderTo(plan.url);
  const size = plan.shape === 'steady' ? STEADY_RATE : plan.count;
  for (let first = 0; first < plan.count; first += size) {
    const { dueAt } = jobOf(plan, first);
    await sleep(Math.max(0, dueAt - Date.now()));
    await inLines(Math.min(size, plan.count - first), async (index) => {
      await send(String(first + index), dueAt);
      sent++;
    });
  }
}

let sent = 0;
// A limit should not include compiling. It warms up on a server of its own, to leave the receiver's count alone.
const origin = await startOrigin((_, response) => response.writeHead(204).end());
await sendAll({ count: 3000, shape: 'same', dueAt: Date.now(), url: origin.url });
origin.close();
sent = 0;

serve({
  async arm(plan) {
    void sendAll(plan);
    return null;
  },
  isSettled: ({ count }) => sent >= count,
  successes: async () => sent,
});
