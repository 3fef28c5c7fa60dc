import type { JSX } from 'preact';
import { DigitKey, KeyHint } from '../key-caps.tsx';
import { LevelText } from '../level-text.tsx';
import type { DirectedCaption, HudState } from './hud-state.ts';

export function Crosshair({ focus, interaction }: Pick<HudState, 'focus' | 'interaction'>): JSX.Element {
  return (
    <div
      class={
        interaction.wouldKnockOut
          ? 'crosshair would-knock-out'
          : focus === undefined
            ? 'crosshair'
            : 'crosshair has-focus'
      }
    />
  );
}

export function ToolList({ tools, choosing }: Pick<HudState, 'tools' | 'choosing'>): JSX.Element {
  return (
    <ol class={choosing ? 'tools choosing' : 'tools'} aria-label="Tools">
      {tools.map(({ name, count, inHand }, slot) => (
        <li key={slot} aria-current={inHand}>
          <span class="name">{name}</span>
          <span class="count">{count}</span>
          <DigitKey place={slot} />
        </li>
      ))}
    </ol>
  );
}

export function UsePrompt({
  focus,
  load,
  throwable,
}: Pick<HudState, 'focus' | 'load' | 'throwable'>): JSX.Element | null {
  if (load !== undefined) {
    return (
      <p class="prompt carrying">
        <KeyHint button="use" text={`put down the ${load}`} />
        {throwable && <KeyHint button="attack" text="throw" />}
      </p>
    );
  }
  return focus === undefined ? null : (
    <p class="prompt">
      <KeyHint button="use" text={focus} />
    </p>
  );
}

const DIRECTIONS = ['ahead', 'to the right', 'behind', 'to the left'];

/** An arrow towards a speaker. Up is ahead. */
function SpeakerArrow({ bearing }: { readonly bearing: number }): JSX.Element {
  const direction = DIRECTIONS.at(Math.round(bearing / 90));
  return (
    <svg
      class="speaker-arrow"
      viewBox="-8 -8 16 16"
      role="img"
      aria-label={direction}
      style={{ rotate: `${Math.round(bearing)}deg` }}
    >
      <path d="M0-7.5 5 6 0 3-5 6Z" />
    </svg>
  );
}

export function CaptionList(props: {
  readonly kind: DirectedCaption['kind'];
  readonly captions: readonly DirectedCaption[];
}): JSX.Element {
  const captions = props.captions.filter(({ kind }) => kind === props.kind);
  return (
    <div class={`captions ${props.kind}s`} role="log">
      {captions.map(({ id, speaker, text, bearing }) => (
        <p key={id}>
          {bearing !== undefined && <SpeakerArrow bearing={bearing} />}
          {speaker && <cite>{speaker}</cite>}
          <LevelText text={text} />
        </p>
      ))}
    </div>
  );
}
