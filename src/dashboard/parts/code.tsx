import type { VNode } from 'preact';
import { Action } from './action.tsx';

/** Browsers have a clipboard only for HTTPS and localhost. Elsewhere a click selects the whole text. */
export function Code({ text, copy }: { text: string; copy?: string }): VNode {
  return (
    <div class={copy ? 'code whole' : 'code'}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it. */}
      <pre tabIndex={0}>{text}</pre>
      {copy && isSecureContext && (
        <Action label={`Copy ${copy}`} act={() => navigator.clipboard.writeText(text).then(() => `Copied ${copy}.`)}>
          Copy
        </Action>
      )}
    </div>
  );
}
