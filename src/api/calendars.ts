import Type from 'typebox';
import { CalendarFileQuery, CalendarInput, readCalendar, readCalendarBody } from '../model/input/calendar.ts';
import { PageQuery, pageRequest } from '../model/input/query.ts';
import { LIMITS } from '../model/limits.ts';
import { CalendarPage, CalendarView, calendarJson } from '../model/view/calendar.ts';
import { pageJson } from '../model/view/json.ts';
import { deleteCalendar, getCalendar, listCalendars, putCalendar } from '../operations/calendars.ts';
import type { Context } from '../operations/context.ts';
import { type Api, answer, body, json } from './route.ts';

const tags = ['calendars'];
const params = Type.Object({ name: Type.String({ description: 'The name of the calendar.' }) });
const found = answer('The calendar.', CalendarView);
const content = { 'application/json': { schema: CalendarInput }, 'text/calendar': { schema: Type.String() } };

export function calendarRoutes(api: Api, ctx: Context): void {
  api.put(
    '/v1/calendars/:name',
    {
      bodyLimit: LIMITS.fileBytes,
      config: { readBody: readCalendarBody },
      schema: {
        tags,
        operationId: 'putCalendar',
        summary: 'Create or replace a business calendar',
        description: 'From JSON or an iCalendar file. The next runs of its schedules move with it.',
        params,
        querystring: CalendarFileQuery,
        body: body({ content }),
        response: { 200: found, 201: answer('The new calendar.', CalendarView, { Location: Type.String() }) },
      },
    },
    async ({ caller, params: { name }, query, body }, reply) => {
      const days = await readCalendar(name, body, query.weekend, ctx.clock.now());
      const { calendar, created } = await putCalendar(ctx, caller, name, days);
      if (created) reply.code(201).header('location', `/v1/calendars/${encodeURIComponent(name)}`);
      return json(reply, calendarJson(calendar));
    },
  );

  api.get(
    '/v1/calendars',
    {
      schema: {
        tags,
        operationId: 'listCalendars',
        summary: 'List calendars',
        querystring: PageQuery,
        response: { 200: answer('A page of calendars.', CalendarPage) },
      },
    },
    async ({ caller, query: { limit, cursor } }, reply) =>
      json(reply, pageJson(await listCalendars(ctx, caller, pageRequest(limit, cursor)), calendarJson)),
  );

  api.get(
    '/v1/calendars/:name',
    { schema: { tags, operationId: 'getCalendar', summary: 'Read a calendar', params, response: { 200: found } } },
    async ({ caller, params }, reply) => json(reply, calendarJson(await getCalendar(ctx, caller, params.name))),
  );

  api.delete(
    '/v1/calendars/:name',
    {
      schema: {
        tags,
        operationId: 'deleteCalendar',
        summary: 'Delete a calendar',
        description: 'If schedules use it, 409 names them.',
        params,
        response: { 204: Type.Unsafe<unknown>({ type: 'null', description: 'It is deleted.' }) },
      },
    },
    async ({ caller, params }, reply) => {
      await deleteCalendar(ctx, caller, params.name);
      reply.code(204);
    },
  );
}
