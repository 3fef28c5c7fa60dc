import type { JSX } from 'preact';
import { Offer } from '../key-caps.tsx';
import { Worded } from '../worded.tsx';
import type { Craft, Picking } from './craft-reading.ts';
import './craft.css';
import { meter, percent } from './meter.ts';
import { ScrollHint, useScroller } from './scroller.tsx';

export function Sheet({ title, text }: NonNullable<Craft['page']>): JSX.Element {
  const [body, isLong] = useScroller<HTMLParagraphElement>('always');
  return (
    <article class="sheet vellum" aria-label={title}>
      <p ref={body} key={text} class="scroller">
        <Worded text={text} />
      </p>
      <footer>
        {isLong && <ScrollHint />} <Offer button="use" text="put down" />
      </footer>
    </article>
  );
}

export function Tumblers({ pins, set, pick, pin, play, ready }: Picking): JSX.Element {
  return (
    <div class={ready ? 'tumblers ready' : 'tumblers'}>
      <div class="pins" {...meter('Pins set', set, pins)}>
        {Array.from({ length: pins }, (_, index) => (
          <i key={index} class={index < set ? 'set' : undefined} />
        ))}
      </div>
      <div class="keyway">
        <b style={{ left: percent(pin - play / 2), width: percent(play) }} />
        <i style={{ left: percent(pick) }} />
      </div>
      <Offer button="use" text="as the pick meets the notch" />
    </div>
  );
}
