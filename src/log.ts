import { type Logger, type LoggerOptions, pino } from 'pino';
import { PinoPretty } from 'pino-pretty';
import type { LogLevel } from './config.ts';

/** Logs to standard output, synchronously, so that the last lines before an exit are not lost. */
export function createLog(level: LogLevel): Logger {
  const options: LoggerOptions = {
    level,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
  };
  if (!process.stdout.isTTY) return pino(options);
  return pino(options, PinoPretty({ sync: true, singleLine: true, ignore: 'pid,hostname' }));
}
