import assert from 'node:assert/strict';
import pg from 'pg';
import type { Replica } from '../replica.ts';
import { type Rig, type Scenario, seconds } from '../rig.ts';
import { expectTakeOver } from '../take-over.ts';

/** Longer than a lease. */
const LEAST_FREEZE_MS = 10_000;

async function startWithVictim(rig: Rig) {
  const replicas = await rig.start(rig.size.replicas);
  await rig.load();
  await rig.sleep(rig.random(2000));
  const victim = replicas[Math.floor(rig.random(replicas.length))];
  return { victim, held: await rig.holdRequestFrom(victim) };
}

async function killed(rig: Rig) {
  const { victim, held } = await startWithVictim(rig);
  await victim.end('SIGKILL');
  await expectTakeOver(rig, held, Date.now());
}

/** The victim stays frozen until its lease has lapsed, and wakes to find an answer that it may no longer record. */
async function frozen(rig: Rig, freeze: (victim: Replica) => Promise<number> | number) {
  const { victim, held } = await startWithVictim(rig);
  const frozenAt = await freeze(victim);
  held.answer();
  await expectTakeOver(rig, held, frozenAt);
  await rig.sleep(frozenAt + LEAST_FREEZE_MS - Date.now());
  const others = rig.serving;
  victim.wake();
  rig.figures.push(`woken after ${seconds(Date.now() - frozenAt)}`);

  const known = new Set(rig.replicas.map(({ workerId }) => workerId));
  await rig.until('the woken replica sends under a new lease', 30_000, () =>
    rig.receiver.arrivals.some(({ workerId }) => !known.has(workerId)),
  );
  await Promise.all(others.map((replica) => replica.end('SIGTERM')));
  const { json: run } = await victim.call('GET', `/v1/runs/${held.webhookId}`);
  assert.equal(run.status, 'succeeded', 'The run that was taken over did not succeed');
  assert.notEqual(run.result.number, held.number, 'A result was recorded under a lapsed lease');
}

function freezeNow(victim: Replica) {
  victim.freeze();
  return Date.now();
}

/**
 * Blocks writes to `run` until the victim is caught waiting to make one, with schedules locked. It is frozen there,
 * and PostgreSQL is asked to confirm that the transaction is still open.
 */
async function freezeInTransaction(rig: Rig, victim: Replica) {
  const [blocker, watcher] = [new pg.Client(rig.postgres.url), new pg.Client(rig.postgres.url)];
  const holdsSchedules = async (waitingFor: 'relation' | 'ClientRead') => {
    const { rowCount } = await watcher.query(
      `select from pg_stat_activity join pg_locks using (pid)
       where application_name = $1 and wait_event = $2 and backend_xid is not null
         and relation = 'schedule'::regclass and mode = 'RowShareLock' and granted`,
      [`belfry ${victim.workerId}`, waitingFor],
    );
    return rowCount > 0;
  };
  try {
    await Promise.all([blocker.connect(), watcher.connect()]);
    const frozenAt = await rig.until('the replica is caught in a transaction', 30_000, async () => {
      await blocker.query('begin; lock table run in share mode');
      await rig.sleep(300);
      const at = (await holdsSchedules('relation')) && freezeNow(victim);
      await blocker.query('rollback');
      return at;
    });
    await rig.until('its transaction is seen idle', 4000, () => holdsSchedules('ClientRead'));
    rig.figures.push('frozen with a transaction open and schedules locked, as pg_locks showed');
    return frozenAt;
  } finally {
    await Promise.all([blocker.end(), watcher.end()]);
  }
}

const shared = { database: 'postgres', mayRepeat: true } as const;

export const lostReplicas: Scenario[] = [
  { ...shared, name: 'replica-killed', run: killed },
  { ...shared, name: 'replica-frozen', run: (rig) => frozen(rig, freezeNow) },
  { ...shared, name: 'frozen-in-transaction', run: (rig) => frozen(rig, (one) => freezeInTransaction(rig, one)) },
];
