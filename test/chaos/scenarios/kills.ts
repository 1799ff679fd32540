import type { Rig, Scenario } from '../rig.ts';
import { expectTakeOver } from '../take-over.ts';

/** The only server is killed again and again, sometimes before it has finished starting. */
async function run(rig: Rig) {
  // The server is down most of the time, so a slow or narrow target would build a backlog for lost tries to join.
  rig.size = { ...rig.size, targetConcurrency: 64 };
  rig.receiver.longestAnswerMs = 20;
  const began = Date.now();
  let [replica] = await rig.start();
  const startMs = Date.now() - began;
  await rig.load();
  let whileStarting = 0;
  for (let kill = 1; kill < rig.size.kills; kill++) {
    await rig.sleep(rig.random(1500));
    await replica.end('SIGKILL');
    if (kill + 1 < rig.size.kills && rig.random(1) < 0.15) {
      const starting = rig.spawn();
      await rig.sleep(rig.random(startMs));
      if (!starting.serving) whileStarting++;
      await starting.end('SIGKILL');
      kill++;
    }
    [replica] = await rig.start();
  }
  const held = await rig.holdRequestFrom(replica);
  await replica.end('SIGKILL');
  const kills = rig.replicas.length;
  await rig.start();
  rig.figures.push(`${kills} kills, ${whileStarting} of them during a start`);
  await expectTakeOver(rig, held, Date.now());
}

export const kills: Scenario[] = [
  { name: 'kills-sqlite', database: 'sqlite', mayRepeat: true, run },
  { name: 'kills-postgres', database: 'postgres', mayRepeat: true, run },
];
