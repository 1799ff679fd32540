import type { Once } from '../model/idempotency.ts';
import type { Id } from '../model/ids.ts';
import { readDefinition } from '../model/input/definition.ts';
import type { Caller, Login } from '../model/login.ts';
import { notFound, Problem } from '../model/problem.ts';
import type { Schedule, ScheduleDetail } from '../model/schedule.ts';
import type { ScheduleIdentity } from '../store/schedules.ts';
import { checkIfMatch, findOwned, findVisible, isName, loginIn } from './access.ts';
import { batcher } from './batcher.ts';
import { type Context, perContext } from './context.ts';
import { detailOf, scheduleDetails } from './details.ts';
import { findRepeats, keepAnswers } from './idempotency.ts';
import type { Ledger } from './ledger.ts';
import { type Draft, ScheduleWriter } from './schedule-writer.ts';
import { transact } from './transact.ts';

export interface SaveRequest {
  caller: Caller;
  mode: 'create' | 'replace' | 'patch';
  /** The id or name in the path. Null when creating by POST. */
  ref: string | null;
  body: unknown;
  ifMatch: string | null;
  once?: Once<Saved> | null;
}

export interface Saved {
  schedule: ScheduleDetail;
  created: boolean;
}

const SAVES_PER_BATCH = 500;

const batcherOf = perContext((ctx) =>
  batcher<SaveRequest, Saved>(SAVES_PER_BATCH, (requests) => transact(ctx, (ledger) => saveAll(ledger, requests))),
);

/** Creates, replaces or patches. Saves that arrive together share their queries and their commit. */
export function saveSchedule(ctx: Context, request: SaveRequest): Promise<Saved> {
  return batcherOf(ctx)(request);
}

/** The effect is that of saving them one by one in some order. One that is refused changes nothing. */
async function saveAll(ledger: Ledger, requests: SaveRequest[]): Promise<(Saved | Error)[]> {
  const results = new Map<SaveRequest, Saved | Error>();
  for (let rest = requests; rest.length > 0; rest = rest.filter((request) => !results.has(request))) {
    await saveRound(ledger, rest, results);
  }
  return requests.map((request) => results.get(request) as Saved | Error);
}

/** Saves what it can in bulk, leaving for the next round each request that an earlier one may affect. */
async function saveRound(
  ledger: Ledger,
  requests: SaveRequest[],
  results: Map<SaveRequest, Saved | Error>,
): Promise<void> {
  const { stored, owners } = await lockTargets(ledger, requests);
  const repeats = await findRepeats(
    ledger,
    requests.flatMap(({ once }) => once ?? []),
  );
  const drafts = new Map<SaveRequest, Draft>();
  const touched = new Set<string>();
  for (const request of requests) {
    const target = stored.get(request);
    const { caller, ref, once } = request;
    const key = target?.schedule_id ?? (ref === null ? once?.digest : nameKey(caller.login.login_id, ref));
    if (key !== undefined && touched.has(key)) continue;
    const repeat = once && repeats.get(once);
    if (repeat) {
      results.set(request, repeat);
      continue;
    }
    try {
      const draft = readDraft(ledger, request, target, owners);
      drafts.set(request, draft);
      if (once) touched.add(once.digest);
      touched.add(draft.schedule_id);
      if (draft.definition.name !== null) touched.add(nameKey(draft.created_by, draft.definition.name));
    } catch (error) {
      results.set(request, refusal(error));
    }
  }

  const holders = await nameHolders(ledger, [...drafts.values()]);
  const writer = new ScheduleWriter(ledger);
  const saved = new Map<SaveRequest, Schedule>();
  for (const [request, draft] of drafts) {
    try {
      checkName(draft, holders);
      saved.set(request, await writer.write(draft));
      if (draft.definition.name !== null)
        holders.set(nameKey(draft.created_by, draft.definition.name), draft.schedule_id);
    } catch (error) {
      results.set(request, refusal(error));
    }
  }
  await writer.flush();
  const answered: [Once<Saved>, Saved][] = [];
  for (const [request, schedule] of saved) {
    const { stored, definition } = drafts.get(request) as Draft;
    const result = { schedule: detailOf(schedule, definition, ledger.calendarOf(schedule)), created: !stored };
    results.set(request, result);
    if (request.once) answered.push([request.once, result]);
  }
  await keepAnswers(ledger, answered);
}

function refusal(error: unknown): Problem {
  if (error instanceof Problem && error.status < 500) return error;
  throw error;
}

function nameKey(owner: Id, name: string): string {
  return `${owner} ${name}`;
}

/** Locks the logins whose names and links may change, and then the schedules that the requests are about. */
async function lockTargets(
  ledger: Ledger,
  requests: SaveRequest[],
): Promise<{ stored: Map<SaveRequest, ScheduleDetail>; owners: ReadonlyMap<Id, Login> }> {
  const { session } = ledger;
  const byLogin = new Map<Id, SaveRequest[]>();
  for (const request of requests) {
    const { login_id } = request.caller.login;
    const group = byLogin.get(login_id);
    if (group) group.push(request);
    else byLogin.set(login_id, [request]);
  }
  const owners = await ledger.lockLogins([...byLogin.keys()]);

  const targets = new Map<SaveRequest, ScheduleIdentity>();
  for (const group of byLogin.values()) {
    const refs = group.flatMap(({ ref }) => ref ?? []);
    const found = await findVisible(session, (group[0] as SaveRequest).caller, refs);
    for (const request of group) {
      const target = request.ref === null ? undefined : found.get(request.ref);
      if (target) targets.set(request, target);
    }
  }
  const others = [...targets.values()].map(({ created_by }) => created_by).filter((owner) => !byLogin.has(owner));
  await ledger.lockLogins(others);

  const ids = [...new Set([...targets.values()].map(({ schedule_id }) => schedule_id))];
  await ledger.lockSchedules(ids, 'wait');
  const schedules = ids.flatMap((id) => ledger.schedules.get(id) ?? []);
  const details = new Map((await scheduleDetails(session, schedules)).map((detail) => [detail.schedule_id, detail]));
  const stored = new Map<SaveRequest, ScheduleDetail>(
    [...targets].flatMap(([request, { schedule_id }]) => {
      const detail = details.get(schedule_id);
      return detail ? [[request, detail]] : [];
    }),
  );
  return { stored, owners };
}

function readDraft(
  ledger: Ledger,
  request: SaveRequest,
  stored: ScheduleDetail | undefined,
  owners: ReadonlyMap<Id, Login>,
): Draft {
  const { caller, mode, ref, body } = request;
  if (ref !== null && !stored && (mode === 'patch' || !isName(ref))) throw notFound('schedule', ref);
  checkIfMatch(request.ifMatch, stored);
  const owner = loginIn(owners, stored?.created_by ?? caller.login.login_id);
  const schedule_id = stored?.schedule_id ?? ledger.newId();
  const definition = readDefinition(body, {
    mode,
    stored: stored ?? null,
    name: ref !== null && isName(ref) ? ref : null,
    hashKey: schedule_id,
    now: ledger.now,
    settings: ledger.ctx.settings,
    owner,
  });
  return { schedule_id, created_by: owner.login_id, owner, stored, definition };
}

/** Which schedule has each of the names that the drafts newly ask for. */
async function nameHolders(ledger: Ledger, drafts: Draft[]): Promise<Map<string, Id>> {
  const wanted = new Map<Id, string[]>();
  for (const { created_by, stored, definition } of drafts) {
    if (definition.name === null || definition.name === stored?.name) continue;
    const names = wanted.get(created_by);
    if (names) names.push(definition.name);
    else wanted.set(created_by, [definition.name]);
  }
  const holders = new Map<string, Id>();
  for (const [owner, names] of wanted) {
    for (const [name, id] of await findOwned(ledger.session, owner, names)) holders.set(nameKey(owner, name), id);
  }
  return holders;
}

function checkName({ schedule_id, created_by, definition: { name } }: Draft, holders: Map<string, Id>): void {
  const holder = name === null ? undefined : holders.get(nameKey(created_by, name));
  if (holder === undefined || holder === schedule_id) return;
  throw new Problem(
    409,
    'name_taken',
    `Schedule ${holder} is already named ${JSON.stringify(name)}. Choose another name, or PUT to that one to replace it.`,
  );
}
