import type { JSX } from 'preact';
import { AlertMarks } from './alert-marks.tsx';
import { HealthRow, Loot, Tools } from './belongings.tsx';
import type { Caption } from './captions.ts';
import { BreathBar, Sheet, Tumblers } from './craft.tsx';
import { Gem } from './gem.tsx';
import { Offer } from './offer.tsx';
import type { Reading } from './readout.ts';
import './hud.css';

export function Hud({ reading }: { readonly reading: Reading }): JSX.Element {
  const { light, crouched, swimming, health, hurt, tools, choosing, loot, focus, captions, watchers } = reading;
  const { page, picking, breath, sure } = reading.craft;
  return (
    <div class="hud">
      {hurt > 0 && <div class="wound" style={{ opacity: hurt.toFixed(2) }} />}
      <div class={sure ? 'crosshair sure' : focus === undefined ? 'crosshair' : 'crosshair keen'} />
      {page ? <Sheet {...page} /> : picking ? <Tumblers {...picking} /> : <Prompt {...reading} />}
      <AlertMarks watchers={watchers} />
      <CaptionList kind="hint" captions={captions} />
      <CaptionList kind="subtitle" captions={captions} />
      <div class="standing">
        {breath !== undefined && <BreathBar left={breath} />}
        <Loot loot={loot} />
        <HealthRow {...health} />
      </div>
      <Gem light={light} />
      {crouched && <p class="stance">{swimming ? 'diving' : 'crouched'}</p>}
      <Tools tools={tools} choosing={choosing} />
    </div>
  );
}

function Prompt({ focus, load, throwable }: Pick<Reading, 'focus' | 'load' | 'throwable'>): JSX.Element | null {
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

function CaptionList(props: { readonly kind: Caption['kind']; readonly captions: readonly Caption[] }): JSX.Element {
  const captions = props.captions.filter(({ kind }) => kind === props.kind);
  return (
    <div class={`captions ${props.kind}s`} role="log">
      {captions.map(({ id, speaker, text }) => (
        <p key={id}>
          {speaker && <cite>{speaker}</cite>}
          {text}
        </p>
      ))}
    </div>
  );
}
