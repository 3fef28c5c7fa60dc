import type { JSX } from 'preact';
import { KeyHint } from '../key-caps.tsx';
import { LevelText } from '../level-text.tsx';
import type { InteractionState, LockpickState } from './interaction-state.ts';
import { cssPercent, meterAttributes } from './meter.ts';
import { ScrollHint, useScroller } from './scroller.tsx';
import './interaction-panels.css';

export function LetterPanel({ title, text }: NonNullable<InteractionState['page']>): JSX.Element {
  const [body, isLong] = useScroller<HTMLParagraphElement>('always');
  return (
    <article class="sheet vellum" aria-label={title}>
      <p ref={body} key={text} class="scroller">
        <LevelText text={text} />
      </p>
      <footer>
        {isLong && <ScrollHint />} <KeyHint button="use" text="put down" />
      </footer>
    </article>
  );
}

export function LockpickPanel({ pins, set, pick, pin, play, ready }: LockpickState): JSX.Element {
  return (
    <div class={ready ? 'tumblers ready' : 'tumblers'}>
      <div class="pins" {...meterAttributes('Pins set', set, pins)}>
        {Array.from({ length: pins }, (_, index) => (
          <i key={index} class={index < set ? 'set' : undefined} />
        ))}
      </div>
      <div class="keyway">
        <b style={{ left: cssPercent(pin - play / 2), width: cssPercent(play) }} />
        <i style={{ left: cssPercent(pick) }} />
      </div>
      <KeyHint button="use" text="as the pick meets the notch" />
    </div>
  );
}
