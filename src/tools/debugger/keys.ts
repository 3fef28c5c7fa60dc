import { TICKS_PER_SECOND } from '../../space/time.ts';
import type { Debugger } from './debugger.ts';

export interface Shortcut {
  /** As `KeyboardEvent.code` has it. */
  readonly code: string;
  readonly cap: string;
  readonly help: string;
  /** It acts again while the key is held. */
  readonly repeats?: boolean;
  readonly act: (tool: Debugger) => void;
}

const jump = (code: string, cap: string, help: string, ticks: number): Shortcut => ({
  code,
  cap,
  help,
  repeats: true,
  act: ({ transport }) => transport.seek(transport.tick + ticks),
});

export const KEYS = {
  pause: {
    code: 'KeyP',
    cap: 'P',
    help: 'pause, or play on',
    act: ({ transport }) => (transport.paused = !transport.paused),
  },
  back: jump('Comma', ',', 'a tick back', -1),
  on: { code: 'Period', cap: '.', help: 'a tick on', repeats: true, act: ({ transport }) => transport.stepOn() },
  earlier: jump('PageUp', 'PgUp', 'a second back', -TICKS_PER_SECOND),
  later: jump('PageDown', 'PgDn', 'a second on', TICKS_PER_SECOND),
  oldest: jump('Home', 'Home', 'the oldest moment', -Infinity),
  newest: jump('End', 'End', 'the newest moment', Infinity),
  slower: { code: 'BracketLeft', cap: '[', help: 'slower', act: ({ transport }) => transport.changeSpeed(-1) },
  faster: { code: 'BracketRight', cap: ']', help: 'faster', act: ({ transport }) => transport.changeSpeed(1) },
  mark: { code: 'KeyK', cap: 'K', help: 'mark this moment, to compare', act: (tool) => tool.transport.toggleMark() },
  camera: { code: 'KeyG', cap: 'G', help: 'free camera', act: (tool) => tool.toggleCamera() },
  mouse: { code: 'KeyM', cap: 'M', help: 'free the mouse, or give it back', act: (tool) => tool.setFree(!tool.free) },
  why: { code: 'KeyH', cap: 'H', help: 'ask why of what is inspected', act: (tool) => tool.ask(tool.inspected) },
  console: { code: 'Slash', cap: '/', help: 'console', act: (tool) => tool.show('Console') },
  pin: { code: 'KeyT', cap: 'T', help: 'pin the inspector', act: (tool) => tool.inspect(tool.inspected, !tool.pinned) },
  player: { code: 'KeyY', cap: 'Y', help: 'inspect the player', act: (tool) => tool.inspect(tool.game.player) },
} satisfies Record<string, Shortcut>;

export const SHORTCUTS: readonly Shortcut[] = Object.values(KEYS);
