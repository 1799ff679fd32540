import type { Login } from '../model/login.ts';
import { hashKey, newApiKey, newSigningSecret } from '../model/secrets.ts';
import { deleteConfiguredKey, keyByHash, loginByName } from '../store/logins.ts';
import { insertRows } from '../store/rows.ts';
import { lockSetting } from '../store/settings.ts';
import * as tables from '../store/tables.ts';
import type { Context } from './context.ts';

/** Makes sure that the `admin` login exists with this key and no earlier one. Returns the callback secret. */
export function install(
  { db, clock, lease, log }: Pick<Context, 'db' | 'clock' | 'lease' | 'log'>,
  adminKey: string,
): Promise<string> {
  return db.write(async (session) => {
    // Its lock also makes replicas that start together take turns.
    const callbackSecret = await lockSetting(session, 'callback_secret', newApiKey());
    const hash = hashKey(adminKey);
    if (await keyByHash(session, hash)) return callbackSecret;

    const now = clock.now();
    let admin = await loginByName(session, 'admin');
    if (admin) log.warn("The admin's key has changed, so the one before is revoked on every replica");
    else {
      admin = {
        login_id: lease.ids.next(now),
        name: 'admin',
        role: 'admin',
        allowed_networks: [],
        max_schedules: null,
        alerts: null,
        signing_secret: newSigningSecret(),
        previous_secret: null,
        previous_secret_until: null,
        created_at: now,
      } satisfies Login;
      await insertRows(session, tables.login, [admin]);
    }
    await deleteConfiguredKey(session);
    await insertRows(session, tables.apiKey, [
      {
        key_id: lease.ids.next(now),
        login_id: admin.login_id,
        name: 'admin key',
        hash,
        read_only: false,
        configured: true,
        expires_at: null,
        created_at: now,
      },
    ]);
    return callbackSecret;
  });
}
