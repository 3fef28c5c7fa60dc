import type { ComponentChildren, JSX } from 'preact';
import { keyFor } from '../../../ui/input/bindings.ts';
import { clockText } from '../../format.ts';
import { DEBUGGER_KEYS, overlayKeys, type Shortcut } from '../keys.ts';
import type { DebuggerProps } from './parts.tsx';
import { TimelineTrack } from './timeline-track.tsx';
import './transport.css';

const FLY_ACTIONS = ['forward', 'left', 'back', 'right', 'leanLeft', 'leanRight'] as const;

type KeyProps = DebuggerProps & { readonly of: Shortcut; readonly on?: boolean; readonly children?: ComponentChildren };

function Key({ tool, of, on, children }: KeyProps): JSX.Element {
  return (
    <button title={of.help} aria-label={of.help} aria-pressed={on} onClick={() => of.act(tool)}>
      <kbd>{overlayKeys.nameOf(of.code)}</kbd> {children}
    </button>
  );
}

export function TransportBar({ tool }: DebuggerProps): JSX.Element {
  const { paused, speed, tick, mark } = tool.transport;
  const ahead = tool.host.timeline.newest - tick;
  return (
    <section class="panel transport" aria-label="Timeline">
      <TimelineTrack tool={tool} />
      <div class="controls">
        <Key tool={tool} of={DEBUGGER_KEYS.pause} on={paused}>
          <span class="play">{paused ? 'paused' : 'pause'}</span>
        </Key>
        <span class="pair">
          <Key tool={tool} of={DEBUGGER_KEYS.back} />
          <Key tool={tool} of={DEBUGGER_KEYS.on} />
          step
        </span>
        <span class={speed < 1 ? 'pair slow' : 'pair'}>
          <Key tool={tool} of={DEBUGGER_KEYS.slower} />
          <Key tool={tool} of={DEBUGGER_KEYS.faster} />
          {speed < 1 ? `1/${1 / speed} speed` : 'full speed'}
        </span>
        <p role="timer">
          <b>{clockText(tick)}</b> tick {tick}
          {ahead > 0 && <em> · playing on drops the {ahead} ahead</em>}
        </p>
        <Key tool={tool} of={DEBUGGER_KEYS.mark} on={mark !== undefined}>
          mark
        </Key>
        <Key tool={tool} of={DEBUGGER_KEYS.camera} on={tool.camera !== undefined}>
          {tool.camera ? `fly: ${FLY_ACTIONS.map(keyFor).join(' ')}` : 'camera'}
        </Key>
        <Key tool={tool} of={DEBUGGER_KEYS.why}>
          why
        </Key>
        <Key tool={tool} of={DEBUGGER_KEYS.console}>
          console
        </Key>
        <Key tool={tool} of={DEBUGGER_KEYS.mouse} on={tool.isMouseFree}>
          mouse
        </Key>
      </div>
    </section>
  );
}
