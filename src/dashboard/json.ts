declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

/** As JSON.parse, but an integer too large for a double keeps its digits when it is written again. */
export function parseExactly(text: string): unknown {
  return JSON.parse(text, (_key: string, value: unknown, written?: { source?: string }) =>
    written?.source && Number.isInteger(value) && !Number.isSafeInteger(value) ? JSON.rawJSON(written.source) : value,
  );
}

export function indented(value: unknown): string {
  return JSON.stringify(value, null, 2);
}
