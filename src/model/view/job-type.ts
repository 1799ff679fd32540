import Type, { type Static } from 'typebox';
import { JOB_TYPE_FIELDS } from '../input/job-type.ts';
import { nullable } from '../input/types.ts';
import type { JobType } from '../job-type.ts';
import { pageSchema } from './json.ts';

export const JobTypeView = Type.Object(
  {
    name: Type.String({ description: 'The job_type of the schedules that it limits.' }),
    concurrency: nullable(JOB_TYPE_FIELDS.concurrency),
    rate_per_sec: nullable(JOB_TYPE_FIELDS.rate_per_sec),
    paused: JOB_TYPE_FIELDS.paused,
  },
  { title: 'JobType' },
);

export const JobTypePage = pageSchema('JobTypePage', JobTypeView);

export function jobTypeJson({ name, concurrency, rate_per_sec, paused }: JobType): string {
  const view: Static<typeof JobTypeView> = { name, concurrency, rate_per_sec, paused };
  return JSON.stringify(view);
}
