import type { VNode } from 'preact';
import { nameOf } from '../format.ts';

export function ScheduleLink({ to }: { to: { name: string | null; schedule_id: string } }): VNode {
  return (
    <a class="name" href={`#/schedules/${to.schedule_id}`}>
      {nameOf(to)}
    </a>
  );
}

export function runHref({ run_id }: { run_id: string }): string {
  return `#/runs/${run_id}`;
}
