import { type Column, type GetColumnData, getTableColumns, type SQL, sql, type Table } from 'drizzle-orm';
import type { Session } from './database.ts';

type RowOf<Columns extends Record<string, Column>> = { [Key in keyof Columns]: GetColumnData<Columns[Key]> };

/** Some columns of a table, and how to read them. Drizzle's own row mapping costs several times the query. */
export interface Shape<Row> {
  /** The columns' bare names, for a select list. */
  list: SQL;
  read(values: unknown[]): Row;
}

export function shapeOf<Columns extends Record<string, Column>>(fields: Columns): Shape<RowOf<Columns>> {
  const keys = Object.keys(fields);
  const columns = Object.values(fields);
  // V8 keeps a parsed object, and copies of it, in its fast layout. One built key by key becomes a hash table.
  const blank: Record<string, unknown> = JSON.parse(`{${keys.map((key) => `"${key}":null`).join()}}`);
  return {
    list: sql.raw(columns.map((column) => `"${column.name}"`).join(', ')),
    read(values) {
      const row = { ...blank };
      for (let i = 0; i < values.length; i++) {
        if (values[i] !== null) row[keys[i] as string] = (columns[i] as Column).mapFromDriverValue(values[i]);
      }
      return row as RowOf<Columns>;
    },
  };
}

/** Runs `select <shape> <rest>`. */
export async function select<Row>(session: Session, shape: Shape<Row>, rest: SQL): Promise<Row[]> {
  return (await session.query(sql`select ${shape.list} ${rest}`)).map(shape.read);
}

/** The first column of each row, as text. For lists of ids and names. */
export async function selectTexts(session: Session, query: SQL): Promise<string[]> {
  return (await session.query(query)).map((values) => String(values[0]));
}

export function numberOrNull(value: unknown): number | null {
  return value === null || value === undefined ? null : Number(value);
}

function encode(columns: Column[], rows: readonly object[]): unknown[][] {
  return (rows as Record<string, unknown>[]).map((row) =>
    columns.map((column) => {
      const value = row[column.name];
      return value === null ? null : column.mapToDriverValue(value);
    }),
  );
}

export async function insertRows<T extends Table>(
  session: Session,
  table: T,
  rows: readonly T['$inferSelect'][],
): Promise<void> {
  if (rows.length === 0) return;
  const columns = Object.values<Column>(getTableColumns(table)).filter(({ name }) =>
    rows.some((row: Record<string, unknown>) => row[name] !== null),
  );
  await session.insertMany({ table, columns, values: encode(columns, rows) });
}

/** Writes `columns` of each row, found by the column `key`. */
export async function updateRows(
  session: Session,
  key: Column,
  columns: Column[],
  rows: readonly object[],
): Promise<void> {
  if (rows.length === 0) return;
  const all = [...columns, key];
  await session.updateMany({ table: key.table, columns: all, values: encode(all, rows) });
}
