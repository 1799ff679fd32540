interface Waiting<Request, Result> {
  request: Request;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

const GATHER_TURNS = 8;

/**
 * Turns work on a batch into a function of one request. Requests that arrive together, or while a batch is under way,
 * share the next one. `work` answers in order, with an Error for each request that it refuses.
 */
export function batcher<Request, Result>(
  most: number,
  work: (requests: Request[]) => Promise<(Result | Error)[]>,
): (request: Request) => Promise<Result> {
  const waiting: Waiting<Request, Result>[] = [];
  let draining = false;

  async function drain(): Promise<void> {
    while (waiting.length > 0) {
      // While requests keep arriving, a few more turns of the event loop make one batch of what would be two.
      for (let turn = 0, seen = 1; turn < GATHER_TURNS && waiting.length > seen && waiting.length < most; turn++) {
        seen = waiting.length;
        await new Promise(setImmediate);
      }
      const batch = waiting.splice(0, most);
      try {
        for (const [i, result] of (await work(batch.map(({ request }) => request))).entries()) {
          if (result instanceof Error) batch[i]?.reject(result);
          else batch[i]?.resolve(result);
        }
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    draining = false;
  }

  return (request) =>
    new Promise((resolve, reject) => {
      waiting.push({ request, resolve, reject });
      if (!draining) setImmediate(drain);
      draining = true;
    });
}
