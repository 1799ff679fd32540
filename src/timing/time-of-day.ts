import { TimingError } from './fields.ts';
import { quote } from './words.ts';

const TIME = /^(\d{1,2})(?::(\d\d)(?::(\d\d))?)?\s*(?:([ap])\.?m\.?)?$/i;

/** Seconds since midnight. */
export function parseTimeOfDay(text: string): number {
  const [, hourText, minuteText, secondText, half] = TIME.exec(text.trim()) ?? [];
  const [hour, minute, second] = [Number(hourText), Number(minuteText ?? 0), Number(secondText ?? 0)];
  const hourFits = half ? hour >= 1 && hour <= 12 : hour <= 23 && minuteText !== undefined;
  if (!hourFits || minute > 59 || second > 59) {
    throw new TimingError(
      'invalid_time_of_day',
      `${quote(text)} is not a time of day. Write HH:MM or HH:MM:SS, from 00:00 to 23:59:59, or a time such as 9:30 pm.`,
    );
  }
  const hourOfDay = half ? (hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hour;
  return hourOfDay * 3600 + minute * 60 + second;
}

/** `HH:MM`, or `HH:MM:SS` when the seconds are not 0. */
export function formatTimeOfDay(seconds: number): string {
  const pad = (value: number): string => String(Math.floor(value)).padStart(2, '0');
  const short = `${pad(seconds / 3600)}:${pad((seconds / 60) % 60)}`;
  return seconds % 60 === 0 ? short : `${short}:${pad(seconds % 60)}`;
}
