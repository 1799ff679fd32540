import { getTableColumns, sql } from 'drizzle-orm';
import type { Id } from '../model/ids.ts';
import type { Login } from '../model/login.ts';
import type { LockMode, Session } from './database.ts';
import { type Shape, select, shapeOf } from './rows.ts';
import { apiKey, login } from './tables.ts';

export type ApiKey = typeof apiKey.$inferSelect;

const LOGIN: Shape<Login> = shapeOf(getTableColumns(login));
const KEY = shapeOf(getTableColumns(apiKey));

export async function loginsById(session: Session, ids: readonly Id[], lock?: LockMode): Promise<Map<Id, Login>> {
  const rows = await select(
    session,
    LOGIN,
    sql`from login where ${session.oneOf(login.login_id, ids)} order by login_id ${lock && session.lock(lock)}`,
  );
  return new Map(rows.map((row) => [row.login_id, row]));
}

export async function loginByName(session: Session, name: string): Promise<Login | undefined> {
  return (await select(session, LOGIN, sql`from login where name = ${name}`))[0];
}

export async function keyByHash(session: Session, hash: string): Promise<ApiKey | undefined> {
  return (await select(session, KEY, sql`from api_key where hash = ${hash}`))[0];
}

export async function deleteConfiguredKey(session: Session): Promise<void> {
  await session.query(sql`delete from api_key where configured = true`);
}
