import { TICKS_PER_SECOND } from '../../space/math/time.ts';
import { PANEL_KEYS, PanelKeys } from '../../ui/input/panel-keys.ts';
import type { Debugger } from './debugger.ts';

/** A keyboard shortcut of the debugger. */
export interface Shortcut {
  /** The default key, as a `KeyboardEvent.code`. `overlayKeys` remaps it if the player has bound it to an action. */
  readonly code: string;
  readonly help: string;
  /** The shortcut auto-repeats while the key is held. */
  readonly repeats?: boolean;
  readonly act: (tool: Debugger) => void;
}

const jump = (code: string, help: string, ticks: number): Shortcut => ({
  code,
  help,
  repeats: true,
  act: ({ transport }) => transport.seek(transport.tick + ticks),
});

export const DEBUGGER_KEYS = {
  pause: { code: 'KeyP', help: 'pause, or play on', act: ({ transport }) => (transport.paused = !transport.paused) },
  back: jump('Comma', 'a tick back', -1),
  on: { code: 'Period', help: 'a tick on', repeats: true, act: ({ transport }) => transport.stepForward() },
  earlier: jump('PageUp', 'a second back', -TICKS_PER_SECOND),
  later: jump('PageDown', 'a second on', TICKS_PER_SECOND),
  oldest: jump('Home', 'the oldest moment', -Infinity),
  newest: jump('End', 'the newest moment', Infinity),
  slower: { code: 'BracketLeft', help: 'slower', act: ({ transport }) => transport.changeSpeed(-1) },
  faster: { code: 'BracketRight', help: 'faster', act: ({ transport }) => transport.changeSpeed(1) },
  mark: { code: 'KeyK', help: 'mark this moment, to compare', act: (tool) => tool.transport.toggleMark() },
  camera: { code: 'KeyG', help: 'free camera', act: (tool) => tool.toggleCamera() },
  mouse: { code: 'KeyM', help: 'free the mouse, or give it back', act: (tool) => tool.setMouseFree(!tool.isMouseFree) },
  why: { code: 'KeyH', help: 'ask why of what is inspected', act: (tool) => tool.askWhy(tool.inspected) },
  console: { code: 'Slash', help: 'console', act: (tool) => tool.show('Console') },
  pin: { code: 'KeyT', help: 'pin the inspector', act: (tool) => tool.inspect(tool.inspected, !tool.pinned) },
  player: { code: 'KeyY', help: 'inspect the player', act: (tool) => tool.inspect(tool.game.player) },
} satisfies Record<string, Shortcut>;

export const SHORTCUTS: readonly Shortcut[] = Object.values(DEBUGGER_KEYS);

/** Remaps the overlay's keys around those that the player has bound to actions. */
export const overlayKeys = new PanelKeys([...new Set([...PANEL_KEYS, ...SHORTCUTS.map(({ code }) => code)])]);
