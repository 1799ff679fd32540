import { hash } from 'node:crypto';

/** A stream of numbers that follows from its seed alone. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  fraction() {
    return hash('md5', `${this.seed} ${this.drawn++}`, 'buffer').readUInt32BE() / 2 ** 32;
  }

  /** Both ends are included. */
  between(low: number, high: number) {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  chance(probability: number) {
    return this.fraction() < probability;
  }

  /** Undefined only for an empty list. */
  pick<Item>(items: readonly Item[]) {
    return items[this.between(0, items.length - 1)] as Item;
  }

  weighted<Item extends { weight: number }>(items: readonly Item[]) {
    return this.pick(items.flatMap((item) => Array<Item>(item.weight).fill(item)));
  }
}
