import { calendarKey } from '../model/calendar.ts';
import type { Id } from '../model/ids.ts';
import type { Run, RunDetail, RunPayload } from '../model/run.ts';
import type { Schedule, ScheduleDetail } from '../model/schedule.ts';
import { type Content, contentsById } from '../store/contents.ts';
import type { Session } from '../store/database.ts';
import { loadCalendars } from './load-calendars.ts';

export async function scheduleDetails(session: Session, schedules: Schedule[]): Promise<ScheduleDetail[]> {
  const contents = await contentsById(
    session,
    schedules.flatMap((schedule) => [schedule.payload_id, schedule.body_id]),
  );
  const calendars = await loadCalendars(session, schedules);
  return schedules.map((schedule) => ({
    ...schedule,
    payload: contents.get(schedule.payload_id)?.text ?? null,
    body: contents.get(schedule.body_id)?.text ?? null,
    closed_days:
      calendars.get(calendarKey(schedule.created_by, schedule.calendar ?? ''))?.daysFrom(schedule.timed_from) ?? null,
  }));
}

export async function scheduleDetail(session: Session, schedule: Schedule): Promise<ScheduleDetail> {
  return (await scheduleDetails(session, [schedule]))[0] as ScheduleDetail;
}

export function payloadIdOf(run: Run): Id | null {
  return run.checkpoint_id ?? run.payload_id;
}

export function payloadOf(content: Content | undefined): RunPayload {
  return content?.base64
    ? { payload: null, payload_base64: content.text }
    : { payload: content?.text ?? null, payload_base64: null };
}

export async function runDetails(session: Session, runs: Run[]): Promise<RunDetail[]> {
  const contents = await contentsById(session, runs.map(payloadIdOf));
  return runs.map((run) => ({ ...run, ...payloadOf(contents.get(payloadIdOf(run))) }));
}

export async function runDetail(session: Session, run: Run): Promise<RunDetail> {
  return (await runDetails(session, [run]))[0] as RunDetail;
}
