import { sql } from 'drizzle-orm';
import type { Session } from './database.ts';
import { selectTexts } from './rows.ts';

type SettingName = 'callback_secret';

/** Returns the stored value, which is `initial` if there was none. The row stays locked until the transaction ends. */
export async function lockSetting(session: Session, name: SettingName, initial: string): Promise<string> {
  const [value = initial] = await selectTexts(
    session,
    sql`insert into setting (name, value) values (${name}, ${initial})
      on conflict (name) do update set value = setting.value returning value`,
  );
  return value;
}
