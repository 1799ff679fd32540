import type { VNode } from 'preact';
import { relativeText, timeText } from '../format.ts';

/** In the browser's zone, unless it is given a schedule's. */
export function Time({ at, zone }: { at: string; zone?: string }): VNode {
  return (
    <time dateTime={at} title={at}>
      {timeText(at, zone)}
    </time>
  );
}

export function Relative({ at }: { at: string }): VNode {
  return (
    <time dateTime={at} title={timeText(at)}>
      {relativeText(at)}
    </time>
  );
}

export function Moment({ at, zone }: { at: string; zone?: string }): VNode {
  return (
    <span class="moment">
      <Time at={at} zone={zone} /> <span class="muted">{relativeText(at)}</span>
    </span>
  );
}
