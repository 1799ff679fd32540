import type { Id } from '../model/ids.ts';
import type { Caller } from '../model/login.ts';
import { GRAPH_SIZE, type Graph } from '../model/view/graph.ts';
import { schedulesById, someDependentsOf, upstreamOf } from '../store/schedules.ts';
import { identifySchedule } from './access.ts';
import type { Context } from './context.ts';

/** A schedule and those that links join it to, nearest first. Links never leave a login, so the caller may see them. */
export function readGraph(ctx: Context, caller: Caller, ref: string): Promise<Graph> {
  return ctx.db.read(async (session) => {
    let level = [(await identifySchedule(session, caller, ref)).schedule_id];
    const found = new Set<Id>(level);
    while (level.length > 0 && found.size <= GRAPH_SIZE) {
      const linked = [
        ...(await upstreamOf(session, level)),
        ...(await someDependentsOf(session, level, GRAPH_SIZE + 1)),
      ];
      level = [...new Set(linked)].filter((id) => !found.has(id));
      for (const id of level) found.add(id);
    }
    const schedules = await schedulesById(session, [...found].slice(0, GRAPH_SIZE));
    return { schedules, complete: found.size <= GRAPH_SIZE };
  });
}
