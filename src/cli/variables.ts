// `${env:NAME}` in a file's strings. A second `$` before it keeps it as text.
import { pointerTo } from '../model/input/faults.ts';
import type { Fault } from '../model/problem.ts';
import { isMap } from './record.ts';
import type { Env } from './terminal.ts';

const REFERENCE = /\$(\$\{env:)|\$\{env:([^}]*)(\}?)/gi;

export function mapStrings(
  value: unknown,
  pointer: string,
  change: (text: string, pointer: string) => string,
): unknown {
  if (typeof value === 'string') return change(value, pointer);
  if (Array.isArray(value)) return value.map((item, i) => mapStrings(item, pointerTo(pointer, i), change));
  if (!isMap(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapStrings(item, pointerTo(pointer, key), change)]),
  );
}

export interface Expansion {
  expanded: unknown;
  faults: Fault[];
  /** The value of each variable that is used. */
  values: Map<string, string>;
  /** The strings that hold a variable, as written. */
  templates: Set<string>;
  /** The same strings, by pointer. */
  places: Map<string, string>;
}

/** It works on parsed values, so no variable can change the file's structure, or is itself expanded. */
export function expandVariables(value: unknown, env: Env): Expansion {
  const faults: Fault[] = [];
  const values = new Map<string, string>();
  const places = new Map<string, string>();
  const expanded = mapStrings(value, '', (text, pointer) =>
    text.replace(REFERENCE, (whole, escaped: string | undefined, typed: string, closed: string) => {
      if (escaped) return escaped;
      const name = typed.trim();
      const found = Object.hasOwn(env, name) ? env[name] : undefined;
      if (!closed || !/^\w+$/.test(name)) {
        faults.push({
          pointer,
          code: 'invalid',
          detail: `Write a variable as \${env:NAME}, or $\${env: for that text.`,
        });
      } else if (found === undefined) {
        faults.push({ pointer, code: 'unset', detail: `The environment variable ${name} is not set.` });
      } else {
        values.set(name, found);
        if (found !== '') places.set(pointer, text);
      }
      return found ?? whole;
    }),
  );
  return { expanded, faults, values, templates: new Set(places.values()), places };
}

/** Text from a server or a crontab must stay text when it is applied, and not read the applier's environment. */
export function escapeVariables(value: unknown): unknown {
  return mapStrings(value, '', (text) => text.replace(/\$\{env:/gi, (start) => `$${start}`));
}
