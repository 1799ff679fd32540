import { getTableColumns, sql } from 'drizzle-orm';
import type { Id } from '../model/ids.ts';
import type { Session } from './database.ts';
import { select, shapeOf } from './rows.ts';
import { content } from './tables.ts';

export type Content = typeof content.$inferSelect;

const WHOLE = shapeOf(getTableColumns(content));

export async function contentsById(session: Session, ids: readonly (Id | null)[]): Promise<Map<Id | null, Content>> {
  const wanted = ids.filter((id) => id !== null);
  if (wanted.length === 0) return new Map();
  const rows = await select(session, WHOLE, sql`from content where ${session.oneOf(content.content_id, wanted)}`);
  return new Map(rows.map((row) => [row.content_id, row]));
}

/** Deletes what neither these schedules nor their runs refer to any more. */
export async function deleteUnusedContents(session: Session, scheduleIds: readonly Id[]): Promise<void> {
  const theirs = sql`schedule_id in ${session.rowsOf(
    [content.schedule_id],
    scheduleIds.map((id) => [id]),
  )}`;
  await session.query(sql`delete from content where content_id in (
    select content_id from content where ${theirs}
    except select payload_id from schedule where ${theirs}
    except select body_id from schedule where ${theirs}
    except select payload_id from run where ${theirs}
    except select checkpoint_id from run where ${theirs})`);
}
