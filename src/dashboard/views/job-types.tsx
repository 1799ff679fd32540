import type { VNode } from 'preact';
import type { Schemas } from '../../client/client.ts';
import { hrefOf, useAddress } from '../address.ts';
import { useLoad } from '../load.ts';
import { Ask, refuseIfChanged } from '../parts/dialog.tsx';
import { Text, Tick } from '../parts/fields.tsx';
import { numberOf, type Values } from '../parts/form.tsx';
import { Loaded, Page, Pager } from '../parts/page.tsx';
import { Badge } from '../parts/status.tsx';
import { Table } from '../parts/table.tsx';
import { api, byName, exists, ok, refuseField } from '../request.ts';

function valuesOf(type?: Schemas['JobType']): Values {
  return {
    concurrency: String(type?.concurrency ?? ''),
    rate_per_sec: String(type?.rate_per_sec ?? ''),
    paused: type?.paused ? 'yes' : '',
  };
}

function EditJobType({ type }: { type?: Schemas['JobType'] }): VNode {
  async function save(values: Values, initial: Values): Promise<string> {
    const name = type?.name ?? values.name?.trim();
    if (!name) throw refuseField('name', 'Give it a name.');
    if (type) refuseIfChanged(valuesOf(await ok(api().GET('/v1/job-types/{name}', byName(name)))), initial);
    if (!type && (await exists(api().GET('/v1/job-types/{name}', byName(name))))) {
      throw refuseField('name', 'This job type has limits already. Edit those.');
    }
    const { concurrency, rate_per_sec, paused } = values;
    const body = { concurrency: numberOf(concurrency), rate_per_sec: numberOf(rate_per_sec), paused: Boolean(paused) };
    await ok(api().PUT('/v1/job-types/{name}', { ...byName(name), body }));
    return `Saved ${name}.`;
  }
  return (
    <Ask
      button={type ? 'Edit' : 'Limit a job type'}
      title={type ? `Edit ${type.name}` : 'Limit a job type'}
      tone={type ? undefined : 'primary'}
      confirm="Save"
      initial={valuesOf(type)}
      act={save}
    >
      {!type && <Text name="name" label="Name" hint="As in the job_type of its schedules." />}
      <div class="row">
        <Text name="concurrency" label="Runs at once" placeholder="No limit" />
        <Text name="rate_per_sec" label="Starts a second" placeholder="No limit" />
      </div>
      <Tick name="paused" label="Paused: its runs are still made, and wait" />
    </Ask>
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
