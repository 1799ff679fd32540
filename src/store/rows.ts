import { type Column, type GetColumnData, getTableColumns, type SQL, sql, type Table } from 'drizzle-orm';
import { bulkOf } from './bulk.ts';
import { type Codec, codecOf } from './codec.ts';
import type { Session } from './database.ts';

type RowOf<Columns extends Record<string, Column>> = { [Key in keyof Columns]: GetColumnData<Columns[Key]> };

/** Some columns of a table, and how to read them. Drizzle's own row mapping costs several times the query. */
export interface Shape<Row> extends Pick<Codec<Row>, 'read' | 'copy'> {
  columns: Column[];
}

export function shapeOf<Columns extends Record<string, Column>>(fields: Columns): Shape<RowOf<Columns>> {
  const columns = Object.values(fields);
  return { columns, ...codecOf<RowOf<Columns>>(columns) };
}

/** Runs `select <shape> <rest>`. */
export async function select<Row>(session: Session, shape: Shape<Row>, rest: SQL): Promise<Row[]> {
  return (await session.select(shape.columns, rest)).map(shape.read);
}

/** The first column of each row, as text. For lists of ids and names. */
export async function selectTexts(session: Session, query: SQL): Promise<string[]> {
  return (await session.query(query)).map((values) => String(values[0]));
}

export async function countOf(session: Session, query: SQL): Promise<number> {
  return Number((await session.query(sql`select count(*) from (${query}) counted`))[0]?.[0]);
}

export function numberOrNull(value: unknown): number | null {
  return value === null || value === undefined ? null : Number(value);
}

export async function insertRows<T extends Table>(
  session: Session,
  table: T,
  rows: readonly T['$inferSelect'][],
): Promise<void> {
  if (rows.length === 0) return;
  const columns = Object.values<Column>(getTableColumns(table));
  await session.insertMany(bulkOf(table, columns, rows));
}

/** Writes `columns` of each row, found by the column `key`. */
export async function updateRows(
  session: Session,
  key: Column,
  columns: Column[],
  rows: readonly object[],
): Promise<void> {
  if (rows.length === 0) return;
  await session.updateMany(bulkOf(key.table, [...columns, key], rows as Record<string, unknown>[]));
}
