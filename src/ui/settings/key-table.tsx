import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import {
  INPUT_ACTIONS,
  PAD,
  PAD_COLUMN,
  PAUSE_KEY,
  STICK_KEYS,
  isBindable,
  rebindKey,
  type InputAction,
} from '../input/actions.ts';
import { actionOf, keyName } from '../input/bindings.ts';
import { keyboardLayout } from '../input/keyboard-layout.ts';
import { PAD_PRESS } from '../input/pad-driver.ts';
import { useSettings } from './rows.tsx';
import { settings } from './store.ts';

const LABELS: Readonly<Record<InputAction, string>> = {
  forward: 'Forward',
  back: 'Backward',
  left: 'Left',
  right: 'Right',
  run: 'Run',
  creep: 'Creep',
  crouch: 'Crouch',
  jump: 'Jump',
  leanLeft: 'Lean left',
  leanRight: 'Lean right',
  use: 'Use',
  attack: 'Draw, strike, throw',
  nextTool: 'Next tool',
  previousTool: 'Previous tool',
  glass: 'The glass',
  rewind: 'Rewind',
  map: 'Map',
  notebook: 'Notebook',
  quicksave: 'Quicksave',
  quickload: 'Quickload',
  overlay: 'The workings',
};
const COLUMNS = ['key', 'other key', 'pad'];

interface Cell {
  readonly action: InputAction;
  readonly place: number;
}

/**
 * Intercepts every press, so that neither the menus nor the game sees it. Returns a function that stops intercepting.
 */
function interceptPresses(take: (code: string) => void): () => void {
  const listening = new AbortController();
  const listen = (type: string, codeOf: (event: Event) => string | false): void =>
    addEventListener(
      type,
      (event) => {
        event.preventDefault();
        event.stopImmediatePropagation();
        const code = codeOf(event);
        if (code) take(code);
      },
      { capture: true, signal: listening.signal },
    );
  listen('keydown', (event) => {
    if (!(event instanceof KeyboardEvent) || event.repeat) return false;
    keyboardLayout.learn(event);
    return event.code;
  });
  listen(PAD_PRESS, (event) => event instanceof CustomEvent && String(event.detail));
  // A mouse button is taken at its click, which is its last event, so that no event is left over to operate the menu.
  listen('auxclick', (event) => event instanceof MouseEvent && `Mouse${event.button}`);
  // The second half of a double click on the cell must not bind the left button.
  listen('click', (event) => event instanceof MouseEvent && event.detail <= 1 && 'Mouse0');
  for (const type of ['mousedown', 'mouseup', 'contextmenu']) listen(type, () => false);
  return () => listening.abort();
}

/** Binds a pressed key to a cell of the table. Returns the message for the player, which may be empty. */
function bind({ action, place }: Cell, pressed: string): string {
  if (pressed === PAUSE_KEY || pressed === PAD.pause) return '';
  const code = pressed === 'Delete' || pressed === 'Backspace' ? '' : pressed;
  if (code && !isBindable(code, place)) return `${keyName(code)} cannot be bound there.`;
  const [previousAction, old] = [actionOf(code), settings.current.keys[action][place]];
  settings.change({ keys: rebindKey(settings.current.keys, action, place, code) });
  if (!previousAction || previousAction === action) return '';
  return `${keyName(code)} is taken from “${LABELS[previousAction]}”${old ? `, which gets ${keyName(old)}` : ''}.`;
}

export function KeyTable({ setStatus }: { readonly setStatus: (text: string) => void }): JSX.Element {
  const { keys } = useSettings();
  const [asked, setAsked] = useState<Cell>();
  useLayoutEffect(() => {
    if (!asked) return undefined;
    const what = asked.place === PAD_COLUMN ? 'a button of the pad' : 'a key or a mouse button';
    setStatus(`Press ${what}. Delete clears it; Esc or Start leaves it as it is.`);
    return interceptPresses((code) => {
      setStatus(bind(asked, code));
      setAsked(undefined);
    });
  }, [asked, setStatus]);
  const cell = (action: InputAction, place: number): JSX.Element => {
    const code = keys[action][place] || (place === PAD_COLUMN && STICK_KEYS[action]);
    const isAsked = asked?.action === action && asked.place === place;
    return (
      <button
        key={place}
        type="button"
        aria-label={`${LABELS[action]}, ${COLUMNS[place]}: ${code ? keyName(code) : 'none'}`}
        aria-pressed={isAsked}
        onClick={() => setAsked({ action, place })}
      >
        {isAsked ? 'press…' : code ? keyName(code) : '·'}
      </button>
    );
  };
  return (
    <>
      <div class="binding heads" aria-hidden="true">
        {['', ...COLUMNS].map((head) => (
          <span key={head}>{head}</span>
        ))}
      </div>
      {INPUT_ACTIONS.map((action) => (
        <div key={action} class="binding" data-row="columns">
          <span>{LABELS[action]}</span>
          {COLUMNS.map((_, place) => cell(action, place))}
        </div>
      ))}
    </>
  );
}
