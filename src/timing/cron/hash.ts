import { createHash } from 'node:crypto';
import { quote } from '../words.ts';
import { checkedStep, FIELDS, type FieldName, invalidCron } from './field.ts';

const HASHED_ITEM = /^H(?:\((\d+)-(\d+)\))?(?:\/(\d+))?$/;

// Every month has a 28th, and Sunday must not count twice.
const HASHED_MAX: Partial<Record<FieldName, number>> = { dayOfMonth: 28, dayOfWeek: 6 };

/** The name that an export gives a schedule that has none. `H` hashes it as the id, so the times stay the same. */
export function standInName(id: string): string {
  return `schedule-${id}`;
}

export function idOfStandIn(name: string): string | undefined {
  return /^schedule-(\d{15,19})$/.exec(name)?.[1];
}

/** Whether an expression, or one field, has an item that starts with H. */
export function isHashed(text: string): boolean {
  return /(?:^|[\s,;+])H/i.test(text);
}

/** Rewrites each H item of a list as the plain item that it means for this key. Stored schedules rely on the result. */
export function resolveHashes(name: FieldName, list: string, hashKey: string): string {
  if (!isHashed(list)) return list;
  const hash = createHash('sha256')
    .update(`${name} ${idOfStandIn(hashKey) ?? hashKey}`)
    .digest()
    .readUInt32BE();
  return list
    .split(',')
    .map((item) => resolveItem(name, item, hash))
    .join();
}

function resolveItem(name: FieldName, item: string, hash: number): string {
  const match = HASHED_ITEM.exec(item);
  if (!match) return item;
  const field = FIELDS[name];
  const top = HASHED_MAX[name] ?? field.max;
  const [, fromText, toText, stepText] = match;
  const from = Number(fromText ?? field.min);
  const written = Number(toText ?? top);
  const to = Math.min(written, name === 'dayOfWeek' ? from + top : top);
  if (from < field.min || written > field.max || from > to) {
    throw invalidCron(
      `The range in ${quote(item)} does not fit the ${field.label} field. ` +
        `Write H(low-high), with both from ${field.min} to ${top}.`,
    );
  }
  const choices = to - from + 1;
  if (stepText === undefined) return String(from + (hash % choices));
  const step = checkedStep(field, item, stepText);
  return `${from + (hash % Math.min(step, choices))}-${to}/${step}`;
}
