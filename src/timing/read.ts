// Values as users type them, turned into their stored form.
import { cronGap } from './cron/gap.ts';
import { parseCron } from './cron/parse.ts';
import { TimingError, WEEKDAYS, type Weekday } from './fields.ts';
import { formatTimeOfDay, parseTimeOfDay } from './time-of-day.ts';
import { quote } from './words.ts';

export { readInstant } from './instant.ts';
export { readZone } from './zone-name.ts';

export function readWeekday(text: string): Weekday {
  const name = text.trim().toLowerCase();
  const weekday = WEEKDAYS.find((day) => day === name || day.slice(0, 3) === name);
  if (weekday !== undefined) return weekday;
  const fault = /^\d+$/.test(name)
    ? 'is ambiguous, as systems number the days differently'
    : 'is not a day of the week';
  throw new TimingError('invalid_weekday', `${quote(text)} ${fault}. Write one day's name, such as monday or mon.`);
}

/** `HH:MM`, or `HH:MM:SS` when the seconds are not 0. */
export function readTimeOfDay(text: string): string {
  return formatTimeOfDay(parseTimeOfDay(text));
}

/** Checks the expression, and tidies its white space. */
export function readCron(text: string): string {
  const tidy = text.trim().replace(/\s+/g, ' ');
  const cron = parseCron(tidy, '');
  // A union can be too tangled for its gap to be found, and is then refused here with the other faults.
  if (cron.expressions.length > 1) cronGap(cron);
  return tidy;
}
