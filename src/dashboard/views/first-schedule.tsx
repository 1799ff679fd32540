import type { VNode } from 'preact';
import { curlOf } from '../editor/curl.ts';
import { LOCAL_ZONE } from '../format.ts';
import { Code } from '../parts/code.tsx';
import { Card } from '../parts/page.tsx';
import { useMe } from '../session.ts';

const EXAMPLE = {
  name: 'report',
  cron: '0 9 * * MON-FRI',
  timezone: LOCAL_ZONE,
  webhook: { url: 'http://localhost:3000/report' },
};

export function NewScheduleButton(): VNode {
  return (
    <a class="button primary" href="#/schedules/new">
      New schedule
    </a>
  );
}

export function FirstSchedule(): VNode {
  return (
    <Card title="No schedules yet">
      <p>A schedule says when to call one of your HTTP endpoints. Each call is signed, retried and recorded here.</p>
      {useMe().read_only ? (
        <p>With a key that may write in BELFRY_KEY, this makes one:</p>
      ) : (
        <p>
          <a href="#/schedules/new">Make the first one with a form</a>, or put your key in BELFRY_KEY and run this:
        </p>
      )}
      <Code text={curlOf('POST', '/v1/schedules', EXAMPLE)} copy="the command" />
    </Card>
  );
}
