import { ALERTS_LISTED, alertMessage } from '../model/alert.ts';
import type { Outgoing } from '../model/delivery.ts';
import { WRONG_CLOCK_MS } from '../rules/wrong-clock.ts';
import {
  type AlertMessage,
  deleteMessages,
  dueMessages,
  messageTries,
  nextAlertWork,
  openChannels,
  takeAlerts,
  updateMessages,
} from '../store/alerts.ts';
import { insertRows } from '../store/rows.ts';
import { lockSetting } from '../store/settings.ts';
import * as tables from '../store/tables.ts';
import type { Context } from './context.ts';
import type { Ledger } from './ledger.ts';
import { transact } from './transact.ts';

export interface ClaimedMessage {
  message: AlertMessage;
  request: Outgoing;
}

export const ALERT_TIMEOUT_MS = 10_000;
/** After this a claim with no recorded outcome is taken to be lost. */
const CLAIM_MS = ALERT_TIMEOUT_MS + 4000;
const QUIET_MS = 60_000;
/** With waits that double from 5 s up to 15 minutes, about a day. */
const MOST_TRIES = 100;
const LONGEST_WAIT_MS = 900_000;

/** When `claimMessages` next has something to do. */
export async function nextMessageAt(ctx: Context): Promise<number> {
  return (await ctx.db.read(nextAlertWork)) ?? Infinity;
}

/**
 * Merges each URL's alerts into one message, and claims up to `most` messages to send. A URL has one message at a time,
 * which stays for a minute after it is delivered. So alerts keep their order, and the rest are merged into the next.
 */
export function claimMessages(ctx: Context, most: number): Promise<ClaimedMessage[]> {
  return transact(ctx, async (ledger) => {
    const { session, now } = ledger;
    await lockSetting(session, 'alerts_lock', '');
    const due = await dueMessages(session, now, most);
    const spent = due.filter(({ body, tries }) => body === null || tries >= MOST_TRIES);
    await deleteMessages(
      session,
      spent.map(({ message_id }) => message_id),
    );

    const messages = due.filter((message) => !spent.includes(message));
    for (const channel of await openChannels(session, most - messages.length))
      messages.push(await merge(ledger, channel));
    for (const message of messages) {
      message.tries++;
      message.due_at = now + CLAIM_MS;
    }
    await updateMessages(session, messages);

    const owners = await ledger.loadLogins(messages.map(({ login_id }) => login_id));
    return messages.flatMap((message) => {
      const { url, body, message_id: id } = message;
      const owner = owners.get(message.login_id);
      const webhook = { url, method: 'POST', headers: {}, secret: null } as const;
      const headers = { 'content-type': 'application/json' };
      return owner ? { message, request: { webhook, origin: new URL(url).origin, owner, id, headers, body } } : [];
    });
  });
}

async function merge(ledger: Ledger, channel: string): Promise<AlertMessage> {
  const { first, count } = await takeAlerts(ledger.session, channel, ALERTS_LISTED);
  const { login_id = '', url = '' } = first[0] ?? {};
  const body = alertMessage(
    first.map(({ alert }) => alert),
    count,
  );
  const message = { message_id: ledger.newId(), login_id, channel, url, body, tries: 0, due_at: ledger.now };
  await insertRows(ledger.session, tables.alertMessage, [message]);
  return message;
}

/** A message that was timed by a clock far ahead would hold up its URL's alerts until that time came. */
export async function mendMessageTimes({ session, now }: Ledger): Promise<void> {
  await lockSetting(session, 'alerts_lock', '');
  const all = await dueMessages(session, Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  const ahead = all.filter(({ due_at }) => due_at > now + WRONG_CLOCK_MS);
  for (const message of ahead) message.due_at = now;
  await updateMessages(session, ahead);
}

/** `error` is null if it was delivered. */
export function recordMessage(ctx: Context, message: AlertMessage, error: string | null): Promise<void> {
  const { message_id, tries } = message;
  if (error !== null) ctx.log.warn({ message_id, error }, tries < MOST_TRIES ? 'Alert failed' : 'Alert given up');
  return transact(ctx, async ({ session, now }) => {
    await lockSetting(session, 'alerts_lock', '');
    if ((await messageTries(session, message_id)) !== tries) return;
    const wait = error === null ? QUIET_MS : Math.min(2500 * 2 ** tries, LONGEST_WAIT_MS);
    await updateMessages(session, [{ ...message, body: error === null ? null : message.body, due_at: now + wait }]);
  });
}
