export const EXIT = { failed: 1, usage: 2, unavailable: 3, notFound: 4, denied: 5, notPassed: 6 } as const;

/** Why a command stops, in words for its user. `details` are further lines. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.failed,
    readonly details: string[] = [],
  ) {
    super(message);
  }
}
