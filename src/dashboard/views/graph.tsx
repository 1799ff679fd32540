import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Schemas } from '../../client/client.ts';
import { hrefOf } from '../address.ts';
import { nameOf } from '../format.ts';
import { Card } from '../parts/page.tsx';
import { Mark, type Status, statusText } from '../parts/status.tsx';

type Node = Schemas['GraphNode'];
type Link = Schemas['GraphLink'];
interface Place {
  x: number;
  y: number;
}

const [WIDTH, HEIGHT, ACROSS, DOWN] = [176, 54, 232, 74];

function statusOf({ running, waiting, state, last_status }: Node): Status {
  if (running > 0) return 'running';
  if (waiting > 0) return 'pending';
  return state === 'paused' ? state : (last_status ?? 'coming');
}

/** Each schedule stands to the right of all that it follows, and as near as it can to level with them. */
function layOut({ nodes, links }: Schemas['Graph']): Map<string, Place> {
  const places = new Map<string, Place>();
  const taken = new Set<string>();
  function place(id: string): Place {
    const known = places.get(id);
    if (known) return known;
    const before = links.filter(({ to }) => to === id).map(({ from }) => place(from));
    const x = Math.max(-ACROSS, ...before.map((each) => each.x)) + ACROSS;
    let y = before.length > 0 ? Math.min(...before.map((each) => each.y)) : 0;
    // A link that skips a column must not run behind a schedule in it.
    const crosses = (from: Place): boolean =>
      from.y === y && [...places.values()].some((other) => other.y === y && other.x > from.x && other.x < x);
    while (taken.has(`${x} ${y}`) || before.some(crosses)) y += DOWN;
    taken.add(`${x} ${y}`);
    places.set(id, { x, y });
    return { x, y };
  }
  for (const { schedule_id } of nodes) place(schedule_id);
  return places;
}

/** It changes rows in the first gap, and then runs level. */
function pathOf(from: Place, to: Place): string {
  const [x1, y1, y2] = [from.x + WIDTH, from.y + HEIGHT / 2, to.y + HEIGHT / 2];
  const bend = from.x + ACROSS - 10;
  const middle = (x1 + bend) / 2;
  return `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${bend} ${y2}H${to.x - 2}`;
}

export function Graph({ graph, id }: { graph: Schemas['Graph']; id: string }): VNode {
  const { nodes, links, complete } = graph;
  const places = layOut(graph);
  const at = (node: string): Place => places.get(node) ?? { x: 0, y: 0 };
  const width = Math.max(...[...places.values()].map(({ x }) => x)) + WIDTH;
  const height = Math.max(...[...places.values()].map(({ y }) => y)) + HEIGHT;
  const frame = useRef<HTMLDivElement>(null);
  const { x, y } = at(id);
  useLayoutEffect(() => {
    const box = frame.current;
    box?.scrollTo(x + (WIDTH - box.clientWidth) / 2, y + (HEIGHT - box.clientHeight) / 2);
  }, [x, y]);

  function inWords({ from, gate }: Link): string {
    const before = nodes.find((node) => node.schedule_id === from);
    return `${gate ? 'Waits for' : 'Runs after'} ${before && nameOf(before)}.`;
  }

  return (
    <Card
      title="Chain and gates"
      aside={<span class="muted">A solid arrow starts a run. A dashed one is a gate.</span>}
    >
      <div class="graph" ref={frame}>
        <div style={{ width: `${width}px`, height: `${height}px` }}>
          <svg width={width} height={height} aria-hidden="true">
            {links.map((link) => (
              <g key={`${link.from} ${link.to} ${link.gate}`}>
                <path class={link.gate ? 'gate' : undefined} d={pathOf(at(link.from), at(link.to))} />
                <path d={`M${at(link.to).x - 8} ${at(link.to).y + HEIGHT / 2 - 5}l6 5-6 5`} />
              </g>
            ))}
          </svg>
          {nodes.map((node) => {
            const status = statusOf(node);
            const { x, y } = at(node.schedule_id);
            const words = links.filter(({ to }) => to === node.schedule_id).map(inWords);
            return (
              <a
                key={node.schedule_id}
                class={`node ${status}`}
                href={`#/schedules/${node.schedule_id}`}
                title={[nameOf(node), ...words].join('\n')}
                aria-current={node.schedule_id === id}
                style={{ left: `${x}px`, top: `${y}px`, width: `${WIDTH}px`, height: `${HEIGHT}px` }}
              >
                <strong>{nameOf(node)}</strong>
                <span>
                  <Mark status={status} /> {status === 'coming' ? 'Not run yet' : statusText(status)}
                  {words.length > 0 && node.run_after_on !== 'success' && ` · on ${node.run_after_on}`}
                </span>
              </a>
            );
          })}
        </div>
      </div>
      {!complete && (
        <p class="muted">
          These are the nearest {nodes.length}.{' '}
          <a href={hrefOf('/schedules', { run_after_schedule_id: id })}>List all that run after this one</a>.
        </p>
      )}
    </Card>
  );
}
