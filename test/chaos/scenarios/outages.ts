import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import type { Replica } from '../replica.ts';
import { type Rig, type Scenario, seconds } from '../rig.ts';
import { FAR_OFF } from '../writer.ts';

/** Longer than a lease, which must not lapse for it. */
const OUTAGE_MS = 10_000;
const RECOVERY_MS = 15_000;

async function outage(rig: Rig, count: number, begin: () => unknown, end: () => unknown) {
  const { receiver } = rig;
  const replicas = await rig.start(count);
  await rig.load();
  const allAnswer = async (status: number) =>
    (await Promise.all(replicas.map((one) => one.call('GET', '/readyz')))).every((got) => got.status === status);

  const held = await rig.holdRequestFrom(replicas[0]);
  await begin();
  const began = Date.now();
  held.answer();
  await rig.until('/readyz fails', 5000, () => allAnswer(503));
  let probes = 0;
  while (Date.now() - began < OUTAGE_MS) {
    for (const replica of replicas) await probe(replica);
    probes += replicas.length;
    await rig.sleep(250);
  }
  // Replicas follow the database's clock, which they know only to within a round trip.
  const started = receiver.arrivals.filter((arrival) => arrival.startedAt > began + 250);
  assert.equal(started.length, 0, `${started.length} tries started during the outage`);

  await end();
  const ended = Date.now();
  await rig.until('/readyz passes', RECOVERY_MS, () => allAnswer(200));
  const ready = Date.now();
  await rig.until('what falls due now arrives', ended + RECOVERY_MS - ready, () =>
    receiver.arrivals.some((arrival) => arrival.occurrence && arrival.scheduledFor > ended),
  );
  rig.figures.push(
    `out for ${seconds(ended - began)}: ${probes} writes refused with 503 and Retry-After, no try started`,
    `ready after ${seconds(ready - ended)}, caught up after ${seconds(Date.now() - ended)}`,
  );
}

async function probe(replica: Replica) {
  const write = await replica.call('POST', '/v1/schedules', FAR_OFF);
  assert.equal(write.status, 503, `A write during the outage got ${write.status}`);
  assert.match(write.headers.get('retry-after') ?? '', /^\d+$/, 'A 503 had no Retry-After');
  assert.equal((await replica.call('GET', '/readyz')).status, 503, '/readyz passed during the outage');
  assert.equal((await replica.call('GET', '/healthz')).status, 200, '/healthz failed during the outage');
}

/** With a limit of 0, each write that the process makes to a file fails. */
function limitFileSize(rig: Rig, bytes: string) {
  execFileSync('prlimit', ['--pid', String(rig.serving[0].child.pid), `--fsize=${bytes}:`]);
}

// A result that was dropped would show as a repeated request.
export const outages: Scenario[] = [
  {
    name: 'postgres-crash',
    database: 'postgres',
    mayRepeat: false,
    run: (rig) =>
      outage(
        rig,
        rig.size.replicas,
        () => rig.postgres.crash(),
        () => rig.postgres.start(),
      ),
  },
  {
    name: 'disk-full',
    database: 'sqlite',
    mayRepeat: false,
    run: (rig) =>
      outage(
        rig,
        1,
        () => limitFileSize(rig, '0'),
        () => limitFileSize(rig, 'unlimited'),
      ),
  },
];
