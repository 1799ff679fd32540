import type { Timing } from './timing.ts';

/** The last `count` occurrences in (after, until], oldest first, in about 2 * (count + log(until - after)) steps. */
export function lastOccurrences(timing: Pick<Timing, 'next'>, after: number, until: number, count: number): number[] {
  const newestFirst: number[] = [];

  // Takes the first occurrence in (low, high] and halves the rest, visiting the newest part first.
  function collect(low: number, high: number): void {
    if (newestFirst.length >= count || low >= high) return;
    const first = timing.next(low);
    if (first === null || first > high) return;
    const middle = first + Math.floor((high - first) / 2);
    collect(middle, high);
    collect(first, middle);
    if (newestFirst.length < count) newestFirst.push(first);
  }

  collect(after, until);
  return newestFirst.reverse();
}
