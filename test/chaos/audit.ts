import assert from 'node:assert/strict';
import { occurrenceOf } from './receiver.ts';
import type { Rig } from './rig.ts';

/** Compares what arrived, what is stored and what the clock says was due, once the faults are over. */
export async function audit(rig: Rig, mayRepeat: boolean) {
  const { receiver, writer } = rig;
  const [replica] = rig.serving;
  await writer.stop();
  // Reaching a little ahead shows that the schedules still fire.
  const end = Date.now() + 1000;
  const filter = { until: new Date(end).toISOString() };
  await rig.sleep(end - Date.now());
  await rig.until('every run has ended', 45_000, () => hasCaughtUp(rig, end), 250);

  const runs = new Map((await replica.list('/v1/runs', filter)).map((run) => [run.run_id, run]));
  const idsOf = new Map<string, Set<string>>();
  for (const { occurrence, webhookId, scheduledFor, at } of receiver.arrivals) {
    if (scheduledFor > end) continue;
    assert.ok(runs.has(webhookId), `A request was sent for run ${webhookId}, which is not stored`);
    // Replicas follow the database's clock, which they know only to within a round trip.
    assert.ok(at > scheduledFor - 250, `Run ${webhookId} arrived ${scheduledFor - at} ms early`);
    if (occurrence) idsOf.set(occurrence, (idsOf.get(occurrence) ?? new Set<string>()).add(webhookId));
  }

  let due = 0;
  for (const [scheduleId, first] of rig.firstOccurrences) {
    for (let at = first; at <= end; at += 1000, due++) {
      const occurrence = occurrenceOf(scheduleId, at);
      const ids = idsOf.get(occurrence)?.size ?? 0;
      assert.equal(ids, 1, `Schedule ${occurrence} arrived under ${ids} webhook-ids`);
    }
  }
  assert.equal(idsOf.size, due, `${idsOf.size} occurrences arrived, but ${due} were due`);

  for (const run of runs.values()) {
    assert.equal(run.status, 'succeeded', `Run ${run.run_id} is ${run.status} (${run.reason})`);
    const answered = receiver.arrivals[run.result?.number];
    assert.equal(answered?.webhookId, run.run_id, `Run ${run.run_id} does not hold the result that it was given`);
  }
  for (const id of writer.requestedRuns) assert.ok(runs.has(id), `Run ${id} was acknowledged, and is not stored`);
  await writer.verify(replica);

  const { repeats } = receiver;
  assert.ok(
    mayRepeat || repeats.length === 0,
    `${repeats.length} requests came twice, such as ${repeats[0]?.webhookId}`,
  );
  rig.figures.push(
    `${due} occurrences, each under one webhook-id; ${repeats.length} requests repeated`,
    `${writer.acknowledged} acknowledged writes, all kept`,
  );
}

async function hasCaughtUp(rig: Rig, end: number) {
  const [replica] = rig.serving;
  const until = new Date(end).toISOString();
  const schedules = await replica.list('/v1/schedules', { q: 'each-second' });
  if (schedules.some(({ next_run_at }) => Date.parse(next_run_at) <= end)) return false;
  // A run that is taken over goes back to pending, so one look at each status could miss it.
  for (const status of ['pending', 'running', 'pending', 'running']) {
    const { json } = await replica.call('GET', `/v1/runs?status=${status}&until=${until}&limit=1`);
    if (json.items?.length !== 0) return false;
  }
  return true;
}
