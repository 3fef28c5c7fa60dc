import type { JSX } from 'preact';
import { TOOL_KEYS } from '../input/actions.ts';
import { keyName, lastUsed } from '../input/bindings.ts';
import { Worded } from '../worded.tsx';
import type { Caption } from './captions.ts';
import { Offer } from './offer.tsx';
import type { Reading } from './readout.ts';

export function Crosshair({ focus, craft }: Pick<Reading, 'focus' | 'craft'>): JSX.Element {
  return <div class={craft.sure ? 'crosshair sure' : focus === undefined ? 'crosshair' : 'crosshair keen'} />;
}

export function Tools({ tools, choosing }: Pick<Reading, 'tools' | 'choosing'>): JSX.Element {
  return (
    <ol class={choosing ? 'tools choosing' : 'tools'} aria-label="Tools">
      {tools.map(({ name, count, inHand }, slot) => (
        <li key={slot} aria-current={inHand}>
          <span class="name">{name}</span>
          <span class="count">{count}</span>
          {slot < TOOL_KEYS.length && !lastUsed.pad ? <kbd>{keyName(TOOL_KEYS[slot])}</kbd> : <span />}
        </li>
      ))}
    </ol>
  );
}

export function Prompt({ focus, load, throwable }: Pick<Reading, 'focus' | 'load' | 'throwable'>): JSX.Element | null {
  if (load !== undefined) {
    return (
      <p class="prompt carrying">
        <Offer button="use" text={`put down the ${load}`} />
        {throwable && <Offer button="attack" text="throw" />}
      </p>
    );
  }
  return focus === undefined ? null : (
    <p class="prompt">
      <Offer button="use" text={focus} />
    </p>
  );
}

export function CaptionList(props: {
  readonly kind: Caption['kind'];
  readonly captions: readonly Caption[];
}): JSX.Element {
  const captions = props.captions.filter(({ kind }) => kind === props.kind);
  return (
    <div class={`captions ${props.kind}s`} role="log">
      {captions.map(({ id, speaker, text }) => (
        <p key={id}>
          {speaker && <cite>{speaker}</cite>}
          <Worded text={text} />
        </p>
      ))}
    </div>
  );
}
