import type { VNode } from 'preact';
import type { Schemas } from '../../client/client.ts';
import { runHref, ScheduleLink } from './links.tsx';
import { durationText, TRIGGERS, wordsFor } from './run-words.ts';
import { Badge } from './status.tsx';
import { Table } from './table.tsx';
import { Time } from './time.tsx';

type Run = Schemas['Run'];

/** With `zone`, they are all of one schedule, and times are in its zone. */
export function RunTable({ runs, zone, empty }: { runs: Run[]; zone?: string; empty: string }): VNode {
  return (
    <Table
      rows={runs}
      keyOf={(run) => run.run_id}
      empty={empty}
      columns={{
        'Scheduled for': (run) => (
          <a class="name" href={runHref(run)}>
            <Time at={run.scheduled_for} zone={zone} />
          </a>
        ),
        ...(zone ? {} : { Schedule: (run: Run) => <ScheduleLink to={run} /> }),
        Status: (run) => (
          <span class="beside">
            <Badge status={run.status} /> <span class="muted">{wordsFor(run)[0]}</span>
          </span>
        ),
        'Made by': (run) => TRIGGERS[run.trigger],
        Took: durationText,
      }}
    />
  );
}
