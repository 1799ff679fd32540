import { type Measure, measuresOf, type Results } from './results.ts';

const WIDTH = 800;
const BARS_AT = 220;
const LONGEST_BAR = 420;
const ROW = 22;
const COLOURS = { ours: '#1f6feb', rival: '#d9730d', other: '#8c959f' };
// It paints its own background, so it stays legible on a page whose theme is not the system's.
const STYLE =
  'text{font:13px system-ui,sans-serif;fill:#1f2328}.title{font-weight:600;font-size:14px}.page{fill:#fff}' +
  '@media(prefers-color-scheme:dark){text{fill:#e6edf3}.page{fill:#0d1117}}';

function text(x: number, y: number, content: string, attributes = ''): string {
  return `<text x="${x}" y="${y}"${attributes}>${content.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</text>`;
}

function panel({ title, higherIsBetter, cells }: Measure, top: number): string[] {
  const most = Math.max(1, ...cells.map(({ value }) => value));
  return [
    text(16, top, `${title} (${higherIsBetter ? 'longer' : 'shorter'} is better)`, ' class="title"'),
    ...cells.flatMap((cell, row) => {
      const y = top + (row + 1) * ROW;
      const width = Math.max(2, Math.round((cell.value / most) * LONGEST_BAR));
      return [
        text(BARS_AT - 8, y, cell.name, ' text-anchor="end"'),
        `<rect x="${BARS_AT}" y="${y - 13}" width="${width}" height="16" rx="2" fill="${COLOURS[cell.role]}"/>`,
        text(BARS_AT + width + 8, y, cell.text),
      ];
    }),
  ];
}

/** A panel of bars for each measure that compares Belfry with a peer. */
export function chartOf(results: Results): string {
  const parts: string[] = [];
  let top = 28;
  for (const measure of measuresOf(results).filter(({ cells }) => cells.some(({ role }) => role !== 'ours'))) {
    parts.push(...panel(measure, top));
    top += (measure.cells.length + 1.5) * ROW;
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" viewBox="0 0 ${WIDTH} ${top + 16}" role="img">`,
    '<title>Belfry and its peers, measured side by side</title>',
    `<style>${STYLE}</style>`,
    '<rect class="page" width="100%" height="100%" rx="6"/>',
    ...parts,
    text(16, top, `In brackets, how many times better than BullMQ. ${results.machine}.`),
    '</svg>\n',
  ].join('\n');
}
