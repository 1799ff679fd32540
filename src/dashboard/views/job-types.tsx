import type { VNode } from 'preact';
import type { Schemas } from '../../client/client.ts';
import { hrefOf, useAddress } from '../address.ts';
import { useLoad } from '../load.ts';
import { Ask } from '../parts/dialog.tsx';
import { Text, Tick } from '../parts/fields.tsx';
import { numberOf, type Values } from '../parts/form.tsx';
import { EditNamed } from '../parts/named.tsx';
import { Loaded, Page, Pager } from '../parts/page.tsx';
import { Badge } from '../parts/status.tsx';
import { Table } from '../parts/table.tsx';
import { api, byName, ok } from '../request.ts';

function valuesOf(type?: Schemas['JobType']): Values {
  return {
    concurrency: String(type?.concurrency ?? ''),
    rate_per_sec: String(type?.rate_per_sec ?? ''),
    paused: type?.paused ? 'yes' : '',
  };
}

function read(name: string): Promise<Schemas['JobType']> {
  return ok(api().GET('/v1/job-types/{name}', byName(name)));
}

function put(name: string, { concurrency, rate_per_sec, paused }: Values): Promise<Schemas['JobType']> {
  const body = { concurrency: numberOf(concurrency), rate_per_sec: numberOf(rate_per_sec), paused: Boolean(paused) };
  return ok(api().PUT('/v1/job-types/{name}', { ...byName(name), body }));
}

function EditJobType({ type }: { type?: Schemas['JobType'] }): VNode {
  return (
    <EditNamed noun="job type" thing={type} valuesOf={valuesOf} read={read} put={put}>
      <div class="row">
        <Text name="concurrency" label="Runs at once" placeholder="No limit" />
        <Text name="rate_per_sec" label="Starts a second" placeholder="No limit" />
      </div>
      <Tick name="paused" label="Paused: its runs are still made, and wait" />
    </EditNamed>
  );
}

export function JobTypes(): VNode {
  const { cursor } = useAddress().query;
  const loading = useLoad(() => ok(api().GET('/v1/job-types', { params: { query: { cursor } } })), cursor);
  const remove = (name: string): Promise<string> =>
    ok(api().DELETE('/v1/job-types/{name}', byName(name))).then(() => `Lifted the limits of ${name}.`);
  return (
    <Page title="Job types" actions={<EditJobType />}>
      <p class="lead">Schedules with the same job type share its limits, over all replicas.</p>
      <Loaded from={loading}>
        {({ items, next_cursor }) => (
          <div class="card">
            <Table
              rows={items}
              keyOf={({ name }) => name}
              empty="None of this login's job types has limits."
              columns={{
                Name: ({ name }) => (
                  <a class="name" href={hrefOf('/runs', { job_type: name })}>
                    {name}
                  </a>
                ),
                State: ({ paused }) => <Badge status={paused ? 'paused' : 'active'} />,
                'Runs at once': ({ concurrency }) => concurrency ?? 'No limit',
                'Starts a second': ({ rate_per_sec }) => rate_per_sec ?? 'No limit',
              }}
              actions={(type) => (
                <>
                  <EditJobType type={type} />
                  <Ask
                    button="Delete"
                    title={`Delete the limits of ${type.name}?`}
                    tone="danger"
                    act={() => remove(type.name)}
                  >
                    <p>Its schedules stay, and any runs that these limits hold back start at once.</p>
                  </Ask>
                </>
              )}
            />
            <Pager next={next_cursor} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
