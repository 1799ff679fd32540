import { isDeepStrictEqual } from 'node:util';
import type { Schemas } from '../client/client.ts';
import { isMap } from './record.ts';

type Result = Schemas['ApplyResult'];

function counts({ created, updated, unchanged, deleted, calendars, job_types }: Result): Record<string, number> {
  return {
    created: created.length + calendars.created.length + job_types.created.length,
    updated: updated.length + calendars.updated.length + job_types.updated.length,
    deleted: deleted.length,
    unchanged: unchanged.length + calendars.unchanged.length + job_types.unchanged.length,
  };
}

export function changesAnything(result: Result): boolean {
  return Object.entries(counts(result)).some(([outcome, count]) => outcome !== 'unchanged' && count > 0);
}

/** Only the parts of a value that differ. */
function differences(field: string, from: unknown, to: unknown): string[] {
  if (isDeepStrictEqual(from, to)) return [];
  if (isMap(from) && isMap(to)) {
    const [before, after] = [new Map(Object.entries(from)), new Map(Object.entries(to))];
    const keys = new Set([...before.keys(), ...after.keys()]);
    return [...keys].flatMap((key) => differences(`${field}.${key}`, before.get(key), after.get(key)));
  }
  return [`${field}: ${JSON.stringify(from) ?? '(unset)'} -> ${JSON.stringify(to) ?? '(unset)'}`];
}

function fieldLines({ field, from, to }: Schemas['FieldChange']): string[] {
  const lines = differences(field, from ?? undefined, to ?? undefined);
  return (lines.length > 0 ? lines : [`${field}: a secret differs`]).map((line) => `    ${line}`);
}

export function diffLines(result: Result): string[] {
  const changes = new Map(result.changes.map(({ name, fields }) => [name, fields]));
  const others = [
    ['calendar', result.calendars],
    ['job type', result.job_types],
  ] as const;
  const summary = Object.entries(counts(result))
    .map(([outcome, count]) => `${count} ${outcome}`)
    .join(', ');
  return [
    ...others.flatMap(([kind, { created, updated }]) => [
      ...created.map((name) => `+ ${kind} ${name}`),
      ...updated.map((name) => `~ ${kind} ${name}`),
    ]),
    ...result.created.map((name) => `+ ${name}`),
    ...result.updated.flatMap((name) => [`~ ${name}`, ...(changes.get(name) ?? []).flatMap(fieldLines)]),
    ...result.deleted.map((name) => `- ${name}`),
    result.dry_run ? `Dry run, so nothing has changed. It would leave ${summary}.` : `Applied: ${summary}.`,
  ];
}
