import { plain } from './terminal.ts';

export type Row = (string | null)[];

const WIDE = /[\p{Ideographic}\p{Emoji_Presentation}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60]/gu;
const UNSEEN = /[\p{Mn}\p{Cf}]/gu;

/** The columns of a terminal that the text takes. */
function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : [...text.replace(UNSEEN, '').replace(WIDE, '..')].length;
}

/** Aligned lines. A null is shown as a dash. */
export function table(rows: Row[]): string[] {
  const cells = rows.map((row) => row.map((cell) => plain(cell ?? '-')));
  const widths = (cells[0] ?? []).map((_, i) => cells.reduce((most, row) => Math.max(most, widthOf(row[i] ?? '')), 0));
  return cells.map((row) =>
    row
      .map((cell, i) => (i === row.length - 1 ? cell : cell + ' '.repeat((widths[i] ?? 0) - widthOf(cell) + 2)))
      .join('')
      .trimEnd(),
  );
}
