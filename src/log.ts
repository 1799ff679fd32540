import { type DestinationStream, type Logger, pino } from 'pino';
import { prettyFactory } from 'pino-pretty';
import type { LogLevel } from './config.ts';

/** JSON leaves these as they are, but a terminal obeys them, or a log viewer breaks or reorders the line at them. */
const ACTIVE_CHARACTERS = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

function escapeActive(line: string): string {
  return line.replace(ACTIVE_CHARACTERS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** An error's other properties may hold the value that caused it, such as a URL, and JSON.parse quotes its input. */
function describeFault(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const message = error instanceof SyntaxError ? 'Some text could not be parsed.' : error.message;
  const stack = error.stack?.replace(error.message, () => message);
  return { type: error.name, code: (error as NodeJS.ErrnoException).code, message, stack };
}

/** Logs to standard output by default, synchronously, so that the last lines before an exit are not lost. */
export function createLog(
  level: LogLevel,
  destination?: DestinationStream,
  pretty: boolean = destination === undefined && process.stdout.isTTY,
): Logger {
  // `error` holds a job's own text, which must stay quoted.
  const format = pretty
    ? prettyFactory({ singleLine: true, ignore: 'pid,hostname', errorLikeObjectKeys: ['err'] })
    : String;
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeFault },
      hooks: { streamWrite: (line) => escapeActive(format(line)) },
    },
    destination,
  );
}
