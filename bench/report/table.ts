import { measuresOf, type Results } from './results.ts';

export function tableOf(results: Results): string {
  const names = results.contestants.map(({ name }) => name);
  const rows = [
    ['Work', ...names],
    ['---', ...names.map(() => '--:')],
    ...measuresOf(results).map(({ title, cells }) => [
      title,
      ...names.map((name) => cells.find((cell) => cell.name === name)?.text ?? ''),
    ]),
  ];
  return [
    ...rows.map((row) => `| ${row.join(' | ')} |`),
    '',
    `Medians. In brackets, how many times better than BullMQ. ${results.machine}.`,
    ...results.notes,
    ...results.rounds.flatMap(({ scenario, contestant, error }) =>
      error === undefined ? [] : `Failed: ${contestant} in ${scenario}. ${error}`,
    ),
  ].join('\n');
}
