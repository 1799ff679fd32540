import { TimingError, WEEKDAYS, type Weekday } from './fields.ts';
import { quote } from './words.ts';

export function readWeekday(text: string): Weekday {
  const name = text.trim().toLowerCase();
  const weekday = WEEKDAYS.find((day) => day === name || day.slice(0, 3) === name);
  if (weekday !== undefined) return weekday;
  const fault = /^\d+$/.test(name)
    ? 'is ambiguous, as systems number the days differently'
    : 'is not a day of the week';
  throw new TimingError('invalid_weekday', `${quote(text)} ${fault}. Write one day's name, such as monday or mon.`);
}
