declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

/** As JSON.parse, but a number too large for a double keeps its digits when it is written again. */
export function parseExactly(text: string): unknown {
  return JSON.parse(text, (_key: string, value: unknown, written?: { source?: string }) =>
    written?.source && typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER
      ? JSON.rawJSON(written.source)
      : value,
  );
}

export function indented(value: unknown): string {
  return JSON.stringify(value, null, 2);
}
