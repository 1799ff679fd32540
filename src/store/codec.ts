import assert from 'node:assert';
import { type Column, getTableName } from 'drizzle-orm';
import { LRUCache } from 'lru-cache';

/**
 * Moves rows between the driver's arrays and objects. The functions are generated from the columns, as Ajv does from a
 * schema: a loop over column names takes ten times as long, which was a quarter of the cost of a run.
 */
export interface Codec<Row> {
  read(values: unknown[]): Row;
  write(row: Row): unknown[];
  copy(row: Row): Row;
  /** A bit for each column that differs, from the lowest. The first is the key, and has none. It holds 53. */
  changes(row: Row, before: Row): number;
}

const codecs = new LRUCache<string, object>({ max: 500 });

export function codecOf<Row>(columns: Column[]): Codec<Row> {
  const key = columns.map(({ table, name }, i) => (i === 0 ? `${getTableName(table)} ${name}` : name)).join();
  if (!codecs.has(key)) codecs.set(key, generate(columns));
  return codecs.get(key) as Codec<Row>;
}

function generate(columns: Column[]): object {
  assert(columns.length <= 54, 'A number has too few bits for the columns of this table.');
  const each = (term: (name: string, i: number) => string, separator = ','): string =>
    columns.map(({ name }, i) => term(name, i)).join(separator);
  const convert = (value: string, i: number, method: string): string =>
    columns[i]?.getSQLType() === 'text' && !isConverted(columns[i])
      ? value
      : `${value} === null ? null : columns[${i}].${method}(${value})`;
  const source = `return {
    read: (values) => ({ ${each((name, i) => `${name}: ${convert(`values[${i}]`, i, 'mapFromDriverValue')}`)} }),
    write: (row) => [${each((name, i) => convert(`row.${name}`, i, 'mapToDriverValue'))}],
    copy: (row) => ({ ${each((name) => `${name}: row.${name}`)} }),
    changes: (row, before) => ${each((name, i) => (i === 0 ? '0' : `(row.${name} === before.${name} ? 0 : ${2 ** (i - 1)})`), '+')},
  }`;
  return new Function('columns', source)(columns);
}

/** Plain text is stored as it is. JSON, which is also text, is not. */
function isConverted(column: Column): boolean {
  return column.mapToDriverValue('') !== '';
}
