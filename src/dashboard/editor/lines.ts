// Headers and labels, as a line of `key: value` for each.
import { listOf } from '../parts/form.tsx';
import { refuseField } from '../request.ts';

export const MAP_FIELDS = ['labels', 'webhook/headers'] as const;
type MapField = (typeof MAP_FIELDS)[number];

/** A label's value may be any text. One that a line cannot hold as it is, is written as a JSON string. */
const QUOTED = /^"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-f]{4})*"$/iu;

export function linesOf(field: MapField, map: Record<string, string>): string {
  const needsQuotes = (value: string): boolean => field === 'labels' && /^["\s]|\s$|[\r\n]/.test(value);
  return Object.entries(map)
    .map(([key, value]) => `${key}: ${needsQuotes(value) ? JSON.stringify(value) : value}`)
    .join('\n');
}

export function mapOf(field: MapField, lines = ''): Record<string, string> {
  const map = new Map<string, string>();
  for (const line of listOf(lines, /\n/)) {
    const [, key, value = ''] = /^(.*?)\s*:\s*(.*)$/s.exec(line) ?? [];
    if (key === undefined) throw refuseField(field, `"${line}" has no colon. Write each line as key: value.`);
    if (map.has(key)) throw refuseField(field, `"${key}" is given twice.`);
    map.set(key, field === 'labels' && QUOTED.test(value) ? JSON.parse(value) : value);
  }
  return Object.fromEntries(map);
}

/** Their lines, but for the keys whose lines the user has added, changed or removed. */
export function mergedLines(mine = '', base = '', theirs = ''): string {
  const [my, old, their] = [listOf(mine, /\n/), listOf(base, /\n/), listOf(theirs, /\n/)];
  const keyOf = (line: string): string => line.replace(/\s*:.*/s, '');
  const added = my.filter((line) => !old.includes(line));
  const touched = [...added, ...old.filter((line) => !my.includes(line))].map(keyOf);
  return [...their.filter((line) => !touched.includes(keyOf(line))), ...added].join('\n');
}
