import { GraphView, graphView } from '../model/view/graph.ts';
import { SummaryView, summaryView } from '../model/view/summary.ts';
import type { Context } from '../operations/context.ts';
import { readGraph } from '../operations/read-graph.ts';
import { readSummary } from '../operations/summary.ts';
import { type Api, answer } from './route.ts';
import { SchedulePath } from './schedules.ts';

export function overviewRoutes(api: Api, ctx: Context): void {
  api.get(
    '/v1/summary',
    {
      schema: {
        tags: ['runs'],
        operationId: 'getSummary',
        summary: 'Read how things stand, and how the last day went',
        description: "An admin's covers every login.",
        response: { 200: answer('The summary.', SummaryView) },
      },
    },
    async ({ caller }) => summaryView(await readSummary(ctx, caller)),
  );

  api.get(
    '/v1/schedules/:id/graph',
    {
      schema: {
        tags: ['schedules'],
        operationId: 'getScheduleGraph',
        summary: 'Read the chains and gates around a schedule',
        params: SchedulePath,
        response: { 200: answer('The schedule, and those that links join it to.', GraphView) },
      },
    },
    async ({ caller, params }) => graphView(await readGraph(ctx, caller, params.id)),
  );
}
