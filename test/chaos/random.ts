import { hash } from 'node:crypto';

/** A number from 0 up to, but not including, `below`. */
export type Random = (below: number) => number;

/** Each user takes a stream of its own, so that the order in which they draw changes nothing. */
export function seeded(stream: string): Random {
  let drawn = 0;
  return (below) => (hash('sha256', `${stream} ${drawn++}`, 'buffer').readUInt32BE() / 2 ** 32) * below;
}
