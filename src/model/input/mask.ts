import type { Faults } from './faults.ts';

/** Shown in place of a secret. Sent back, it stands for the stored one. */
export const MASK = '********';

/** The stored value that a mask stands for. */
export function keep(pointer: string, value: string | null | undefined, faults: Faults): string {
  if (value === null || value === undefined) {
    faults.add(pointer, 'nothing_to_keep', `${MASK} keeps a stored value, and there is none. Send the real value.`);
  }
  return value ?? '';
}
