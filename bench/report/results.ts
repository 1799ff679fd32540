import type { Contestant } from '../contestant.ts';
import type { Figures } from '../round.ts';
import { scenariosOf } from '../scenarios/comparison.ts';

export interface Results {
  machine: string;
  notes: string[];
  count: number;
  contestants: Pick<Contestant, 'id' | 'name' | 'role'>[];
  rounds: { scenario: string; contestant: string; figures?: Figures; error?: string }[];
}

export interface Cell {
  name: string;
  role: Contestant['role'];
  value: number;
  /** The median, with how many times better it is than the best of the rival's. */
  text: string;
}

export interface Measure {
  title: string;
  higherIsBetter: boolean;
  cells: Cell[];
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

function measure(results: Results, title: string, scenario: string, figure: keyof Figures, unit: string): Measure {
  const higherIsBetter = figure === 'createsPerSec';
  const medians = results.contestants.flatMap(({ id, name, role }) => {
    const rounds = results.rounds.filter((round) => round.contestant === id && round.scenario === scenario);
    const values = rounds.flatMap(({ figures }) => figures?.[figure] ?? []);
    // A median of only the rounds that went well would flatter.
    return values.length === 0 || rounds.some(({ error }) => error !== undefined)
      ? []
      : [{ name, role, value: median(values) }];
  });
  const rivals = medians.filter(({ role }) => role === 'rival').map(({ value }) => value);
  const rival = higherIsBetter ? Math.max(...rivals) : Math.min(...rivals);
  const cells = medians.map((cell) => {
    const amount = cell.value.toLocaleString('en', { maximumFractionDigits: cell.value < 100 ? 1 : 0 }) + unit;
    if (rivals.length === 0 || cell.role === 'rival') return { ...cell, text: amount };
    return { ...cell, text: `${amount} (${(higherIsBetter ? cell.value / rival : rival / cell.value).toFixed(1)}×)` };
  });
  return { title, higherIsBetter, cells };
}

export function measuresOf(results: Results): Measure[] {
  const large = (results.count * 10).toLocaleString('en');
  return [
    ...scenariosOf(results.count).map(({ id, title, shape }) =>
      measure(results, title, id, shape === 'steady' ? 'p99LateMs' : 'drainMs', ' ms'),
    ),
    measure(results, 'Worst lateness in the first second after a start', 'steady', 'coldLateMs', ' ms'),
    measure(results, `Creates a second, over ${results.count.toLocaleString('en')}`, 'burst', 'createsPerSec', ''),
    measure(results, `Creates a second, over ${large}`, 'large', 'createsPerSec', ''),
    measure(results, `Resident memory with ${large} stored`, 'large', 'residentMiB', ' MiB'),
    measure(results, 'Commits per 1,000 runs, in a burst', 'burst', 'commitsPer1000', ''),
    measure(results, 'Commits per 1,000 runs, steady', 'steady', 'commitsPer1000', ''),
  ].filter(({ cells }) => cells.length > 0);
}
