import type { ComponentChildren, JSX } from 'preact';
import { keyFor } from '../../../ui/input/bindings.ts';
import { clockText } from '../../wording.ts';
import { KEYS, overlayKeys, type Shortcut } from '../keys.ts';
import type { Props } from './parts.tsx';
import { Track } from './track.tsx';
import './transport.css';

const FLY_ACTIONS = ['forward', 'left', 'back', 'right', 'leanLeft', 'leanRight'] as const;

type KeyProps = Props & { readonly of: Shortcut; readonly on?: boolean; readonly children?: ComponentChildren };

function Key({ tool, of, on, children }: KeyProps): JSX.Element {
  return (
    <button title={of.help} aria-label={of.help} aria-pressed={on} onClick={() => of.act(tool)}>
      <kbd>{overlayKeys.nameOf(of.code)}</kbd> {children}
    </button>
  );
}

export function TransportBar({ tool }: Props): JSX.Element {
  const { paused, speed, tick, mark } = tool.transport;
  const ahead = tool.host.timeline.newest - tick;
  return (
    <section class="panel transport" aria-label="Timeline">
      <Track tool={tool} />
      <div class="controls">
        <Key tool={tool} of={KEYS.pause} on={paused}>
          <span class="play">{paused ? 'paused' : 'pause'}</span>
        </Key>
        <span class="pair">
          <Key tool={tool} of={KEYS.back} />
          <Key tool={tool} of={KEYS.on} />
          step
        </span>
        <span class={speed < 1 ? 'pair slow' : 'pair'}>
          <Key tool={tool} of={KEYS.slower} />
          <Key tool={tool} of={KEYS.faster} />
          {speed < 1 ? `1/${1 / speed} speed` : 'full speed'}
        </span>
        <p role="timer">
          <b>{clockText(tick)}</b> tick {tick}
          {ahead > 0 && <em> · playing on drops the {ahead} ahead</em>}
        </p>
        <Key tool={tool} of={KEYS.mark} on={mark !== undefined}>
          mark
        </Key>
        <Key tool={tool} of={KEYS.camera} on={tool.camera !== undefined}>
          {tool.camera ? `fly: ${FLY_ACTIONS.map(keyFor).join(' ')}` : 'camera'}
        </Key>
        <Key tool={tool} of={KEYS.why}>
          why
        </Key>
        <Key tool={tool} of={KEYS.console}>
          console
        </Key>
        <Key tool={tool} of={KEYS.mouse} on={tool.free}>
          mouse
        </Key>
      </div>
    </section>
  );
}
