import type { Calendar, CalendarVersion } from '../timing/calendar.ts';
import type { Id } from './ids.ts';

/** A row of the `calendar` table. */
export interface StoredCalendar {
  calendar_id: Id;
  login_id: Id;
  name: string;
  /** The `since` of its newest version. It rises with each change. */
  revision: number;
  /** Of its versions, so that a process can tell whether it has compiled them. */
  digest: string;
  /** Whether some of its schedules may not have followed the last change yet. */
  replanning: boolean;
  /** Oldest first. Earlier ones are kept while they decide whether a moved occurrence has already run. */
  versions: CalendarVersion[];
}

export interface CompiledCalendar {
  days: Calendar;
  revision: number;
  /** When each version took effect, oldest first. */
  changes: number[];
}

export function calendarKey(login: Id, name: string): string {
  return `${login} ${name}`;
}
