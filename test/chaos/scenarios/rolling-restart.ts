import assert from 'node:assert/strict';
import type { Rig, Scenario } from '../rig.ts';

const LEAST_SHARE = 0.1;

/** Three replicas start together on an empty database, share the work, and are replaced one by one. */
async function run(rig: Rig) {
  const { arrivals } = rig.receiver;
  const replicas = await rig.start(3);
  await rig.load();
  await rig.sleep(rig.size.sharingMs);
  const shares = () =>
    replicas.map(({ workerId }) => arrivals.filter((one) => one.workerId === workerId).length / arrivals.length);
  await rig.until('each replica has a tenth of the work', 30_000, () => Math.min(...shares()) >= LEAST_SHARE, 500);
  const percentages = shares().map((share) => `${Math.round(share * 100)}%`);
  rig.figures.push(`shares of the requests: ${percentages.join(', ')}`);

  for (const replica of replicas) {
    const held = await rig.holdRequestFrom(replica);
    const ended = replica.end('SIGTERM');
    await rig.sleep(200 + rig.random(800));
    held.answer();
    assert.equal(await ended, 0, 'A replica did not exit with status 0');
    await rig.start();
  }
  rig.figures.push('3 replicas replaced, each with a request in flight');
}

export const rollingRestart: Scenario = { name: 'rolling-restart', database: 'postgres', mayRepeat: false, run };
