import { getTableColumns, sql } from 'drizzle-orm';
import type { Id } from '../model/ids.ts';
import type { Session } from './database.ts';
import { numberOrNull, select, selectTexts, shapeOf, updateRows } from './rows.ts';
import { alert, alertMessage } from './tables.ts';

type AlertRow = typeof alert.$inferSelect;
export type AlertMessage = typeof alertMessage.$inferSelect;

const ALERT = shapeOf(getTableColumns(alert));
const MESSAGE = shapeOf(getTableColumns(alertMessage));

/** When the alerter next has something to do: at once if an alert has no message in its way. */
export async function nextAlertWork(session: Session): Promise<number | null> {
  if ((await openChannels(session, 1)).length > 0) return 0;
  return numberOrNull((await session.query(sql`select min(due_at) from alert_message`))[0]?.[0]);
}

/** The channels that have alerts, and no message that is unsent or under a minute old. */
export function openChannels(session: Session, limit: number): Promise<string[]> {
  return selectTexts(
    session,
    sql`select channel from (select distinct channel from alert) waiting
      where not exists (select 1 from alert_message where alert_message.channel = waiting.channel)
      order by channel limit ${limit}`,
  );
}

/** Removes a channel's alerts, and returns the first `listed` of them and how many there were. */
export async function takeAlerts(
  session: Session,
  channel: string,
  listed: number,
): Promise<{ first: AlertRow[]; count: number }> {
  const first = await select(
    session,
    ALERT,
    sql`from alert where channel = ${channel} order by alert_id limit ${listed}`,
  );
  const ids = first.map(({ alert_id }) => alert_id);
  // If all were listed, one that has arrived since waits for the next message.
  const which = first.length < listed ? session.oneOf(alert.alert_id, ids) : sql`channel = ${channel}`;
  return { first, count: (await session.query(sql`delete from alert where ${which} returning 1`)).length };
}

export function dueMessages(session: Session, now: number, limit: number): Promise<AlertMessage[]> {
  return select(
    session,
    MESSAGE,
    sql`from alert_message where due_at <= ${now} order by due_at, message_id limit ${limit}`,
  );
}

export function updateMessages(session: Session, messages: AlertMessage[]): Promise<void> {
  return updateRows(
    session,
    alertMessage.message_id,
    [alertMessage.due_at, alertMessage.tries, alertMessage.body],
    messages,
  );
}

export async function deleteMessages(session: Session, ids: Id[]): Promise<void> {
  await session.query(sql`delete from alert_message where ${session.oneOf(alertMessage.message_id, ids)}`);
}

/** Null once it has been delivered. */
export async function messageTries(session: Session, id: Id): Promise<number | null> {
  return numberOrNull(
    (await session.query(sql`select tries from alert_message where message_id = ${id} and body is not null`))[0]?.[0],
  );
}
