import { type Column, getTableName } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';

/**
 * Reads, copies and compares rows. The functions are generated from the columns, as Ajv does from a
 * schema: a loop over column names takes ten times as long, which was a quarter of the cost of a run.
 */
export interface Codec<Row> {
  read(values: unknown[]): Row;
  copy(row: Row): Row;
  /** A character for each column that differs, whose code is that column's place. */
  changes(row: Row, before: Row): string;
}

const codecs = new LRUCache<string, object>({ max: 500 });

export function codecOf<Row>(columns: Column[]): Codec<Row> {
  const key = columns.map(({ table, name }, i) => (i === 0 ? `${getTableName(table)} ${name}` : name)).join();
  if (!codecs.has(key)) codecs.set(key, generate(columns));
  return codecs.get(key) as Codec<Row>;
}

function generate(columns: Column[]): object {
  const each = (term: (name: string, i: number) => string, separator = ','): string =>
    columns.map(({ name }, i) => term(name, i)).join(separator);
  const converted = (i: number): string =>
    isPlainText(columns[i] as Column)
      ? `values[${i}]`
      : `values[${i}] === null ? null : columns[${i}].mapFromDriverValue(values[${i}])`;
  const mark = (i: number): string => JSON.stringify(String.fromCharCode(i));
  const source = `return {
    read: (values) => ({ ${each((name, i) => `${name}: ${converted(i)}`)} }),
    copy: (row) => ({ ${each((name) => `${name}: row.${name}`)} }),
    changes(row, before) {
      let marks = '';
      ${each((name, i) => `if (row.${name} !== before.${name}) marks += ${mark(i)}`, ';')};
      return marks;
    },
  }`;
  return new Function('columns', source)(columns);
}

/** JSON is stored as text too, but is converted. */
function isPlainText(column: Column): boolean {
  return column.getSQLType() === 'text' && column.mapToDriverValue('') === '';
}
