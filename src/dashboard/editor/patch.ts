export type Body = Record<string, unknown>;

function isObject(value: unknown): value is Body {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The merge patch from one body to the other. A payload is replaced whole, as the API has it. */
export function patchBetween(before: object, after: object, top = true): Body {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const changes = [...new Set([...now.keys(), ...old.keys()])].flatMap((field): [string, unknown][] => {
    const [was, is] = [old.get(field) ?? null, now.get(field) ?? null];
    if (JSON.stringify(was) === JSON.stringify(is)) return [];
    const merges = isObject(is) && !(top && field === 'payload');
    return [[field, merges ? patchBetween(isObject(was) ? was : {}, is, false) : is]];
  });
  return Object.fromEntries(changes);
}
