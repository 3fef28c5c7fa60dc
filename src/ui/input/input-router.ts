import { PAGE_SHARE, scrollScreen } from '../scrolling.ts';
import { settings } from '../settings/store.ts';
import { PAD, PAUSE_KEY, type InputAction } from './actions.ts';
import { lastUsed } from './bindings.ts';
import { ClickGuard } from './click-guard.ts';
import { heldKeys, heldKeysOf } from './held-keys.ts';
import { keyboardApi } from './keyboard-api.ts';
import { keyboardLayout } from './keyboard-layout.ts';
import { isControlKey, typedByPad } from './menu-keys.ts';
import { SpikeFilter, WheelNotches } from './mouse-filters.ts';
import { PadDriver } from './pad-driver.ts';
import { offerKeyToPanels, offerWheelToPanels } from './panel-input.ts';
import { panelKeys } from './panel-keys.ts';
import type { PlayerInput } from './player-input.ts';
import { PointerLock } from './pointer-lock.ts';

interface DeviceHandlers {
  /** Called when the player presses Escape, leaves the window or the tab, or loses the gamepad. */
  onPause(): void;
  /** Called when Escape or the gamepad asks to return to the game. Returns true if there was a screen to leave. */
  onResume(): boolean;
  /** Called for a key that the game does not use, in play or in a menu. Returns true if it was handled. */
  onKey(code: string, repeat: boolean): boolean;
  /**
   * Called when key names must be redrawn: the player has switched between keyboard and gamepad, or the detected layout
   * has changed.
   */
  onKeyNamesChanged(): void;
  /** Called when the browser refuses pointer lock, so that the player must drag to look. */
  onLockRefused(): void;
}

const DRAG_BUTTON = 2;
/** Without pointer lock, a right click that moves fewer mouse counts than this is a click and not a drag. */
const DRAG_THRESHOLD = 6;
/**
 * A lost pointer lock and an Escape keydown this close together are one press, which some browsers report both ways.
 */
const SAME_ESCAPE_MS = 200;
const PAGE_STEPS: Readonly<Record<string, number | undefined>> = { PageUp: -PAGE_SHARE, PageDown: PAGE_SHARE };

/**
 * Listens to the keyboard, the mouse and the gamepad, and routes each input to a panel, the game, a hotkey or a menu.
 */
export class InputRouter {
  private controls: PlayerInput | undefined;
  private readonly lock = new PointerLock(document.body, {
    onLost: () => this.onLockLost(),
    onRefused: () => this.handlers.onLockRefused(),
  });
  private readonly spikes = new SpikeFilter();
  private readonly notches = new WheelNotches();
  private readonly clicks = new ClickGuard();
  /** The mouse counts moved since the right button went down without pointer lock. */
  private dragged: number | undefined;
  /** Whether the last mouse press was handled. If so, the browser must not open its context menu or go back a page. */
  private isButtonTaken = false;
  /** When Escape was last seen as a key and as a lost lock, by `performance.now`. */
  private readonly escapedAt = { key: -Infinity, lock: -Infinity };
  private isEscaping = false;

  constructor(private readonly handlers: DeviceHandlers) {
    addEventListener('keydown', (event) => this.keyDown(event));
    addEventListener('keyup', (event) => this.keyUp(event));
    addEventListener('mousedown', (event) => this.mouseDown(event));
    addEventListener('mouseup', (event) => this.mouseUp(event));
    addEventListener('click', (event) => this.click(event), { capture: true });
    addEventListener('mousemove', (event) => this.mouseMove(event));
    addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    addEventListener('contextmenu', (event) => (this.controls || this.isButtonTaken) && event.preventDefault());
    addEventListener('blur', () => this.interrupt());
    addEventListener('focus', () => void this.readLayout());
    document.addEventListener('visibilitychange', () => document.hidden && this.interrupt());
    const pad = new PadDriver({
      controls: () => this.controls,
      press: (code) => this.press(code, false),
      onUsed: () => this.setLastUsed(true),
      onLost: () => this.interrupt(),
    });
    requestAnimationFrame(pad.poll);
    keyboardLayout.language = navigator.language;
    void this.readLayout();
  }

  get captured(): boolean {
    return this.controls !== undefined;
  }

  capture(controls: PlayerInput): void {
    this.controls = controls;
    // Browsers grant the lock only after a click or a key, so with a gamepad the next of those requests it. Chromium
    // also unlocks at Escape's keyup, so `keyUp` requests it then.
    if (!lastUsed.pad && !this.isEscaping) this.lock.request();
  }

  release(): void {
    this.controls?.releaseAll();
    this.controls = this.dragged = undefined;
    this.lock.release();
  }

  /** Passes an action's keys to the game if they were already held when input was captured. */
  carryOver(action: InputAction): void {
    for (const code of heldKeysOf(action)) this.controls?.press(code);
  }

  private async readLayout(): Promise<void> {
    // The browser refuses this call in a cross-origin iframe.
    const map = await keyboardApi()
      ?.getLayoutMap?.()
      .catch(() => undefined);
    if (!map) return;
    keyboardLayout.report(map);
    this.handlers.onKeyNamesChanged();
  }

  private interrupt(): void {
    heldKeys.clear();
    if (this.controls) this.handlers.onPause();
  }

  private setLastUsed(pad: boolean): void {
    if (lastUsed.pad === pad) return;
    lastUsed.pad = pad;
    this.handlers.onKeyNamesChanged();
  }

  private onLockLost(): void {
    this.escapedAt.lock = performance.now();
    if (this.escapedAt.lock - this.escapedAt.key > SAME_ESCAPE_MS) this.escape();
    if (this.controls) this.lock.request(false);
  }

  /** Closes the frontmost panel or screen, or pauses if there is none. Returns true if it did anything. */
  private escape(): boolean {
    if (!this.controls) return this.handlers.onResume();
    if (!this.controls.closePanel()) this.handlers.onPause();
    return true;
  }

  private escapeKeyDown(event: KeyboardEvent): void {
    if (event.repeat || performance.now() - this.escapedAt.lock < SAME_ESCAPE_MS) return;
    if (this.lock.held) this.escapedAt.key = performance.now();
    // In one of the overlay's fields, the first Escape only removes the focus.
    if (event.target instanceof HTMLElement && event.target.matches('.overlay :is(input:not([type=range]), select)'))
      return event.target.blur();
    this.isEscaping = true;
    // In Safari, Escape leaves the window's fullscreen unless its default is prevented.
    if (this.escape()) event.preventDefault();
    this.isEscaping = false;
  }

  /** Routes a press. Returns true if it was handled. */
  private press(code: string, repeat?: boolean): boolean {
    const { controls, handlers } = this;
    if (!controls) return code === PAD.pause ? handlers.onResume() : handlers.onKey(code, repeat ?? false);
    if (code === PAD.pause) handlers.onPause();
    else if (controls.handles(code)) controls.press(code, repeat);
    else return handlers.onKey(code, repeat ?? false);
    return true;
  }

  private keyDown(event: KeyboardEvent): void {
    const { code, repeat } = event;
    if (typedByPad.has(event)) {
      if (offerKeyToPanels(code)) event.preventDefault();
      return;
    }
    // Autofill sends a `keydown` that has no key.
    if (!code) return;
    if (event.isTrusted) this.setLastUsed(false);
    if (keyboardLayout.learn(event)) this.handlers.onKeyNamesChanged();
    if (event.ctrlKey || event.altKey || event.metaKey || (!this.controls && isControlKey(event))) return;
    if (code === PAUSE_KEY) return this.escapeKeyDown(event);
    heldKeys.add(code);
    if (this.controls ? this.keyInPlay(event) : this.press(code, repeat) || this.keyInMenu(code))
      event.preventDefault();
  }

  private keyInPlay({ code, key, repeat }: KeyboardEvent): boolean {
    if (!repeat && !this.lock.held && !this.lock.refused) this.lock.request();
    const meaning = panelKeys.meaningOf(code);
    // Printable keys are always consumed, because in Firefox one may open the search bar, which takes the focus.
    return (meaning !== undefined && offerKeyToPanels(meaning)) || this.press(code, repeat) || key.length === 1;
  }

  private keyInMenu(code: string): boolean {
    const step = PAGE_STEPS[code];
    return step ? scrollScreen(step) : offerKeyToPanels(code);
  }

  private keyUp({ code }: KeyboardEvent): void {
    // macOS sends no keyup for a key that is let go while Command is down.
    if (code?.startsWith('Meta')) {
      heldKeys.clear();
      this.controls?.releaseAll();
    }
    heldKeys.delete(code);
    this.controls?.release(code);
    if (code === PAUSE_KEY && this.controls) this.lock.request(false);
  }

  private mouseDown({ button, detail, timeStamp, target }: MouseEvent): void {
    const [code, element] = [`Mouse${button}`, target instanceof Element ? target : document.body];
    this.setLastUsed(false);
    if (this.controls && !this.lock.held) this.lock.request();
    if (button === 0) this.clicks.onPress({ timeStamp, detail, target: this.controls ? undefined : element });
    this.isButtonTaken = false;
    if (button === 0 && this.clicks.isSwallowing) return;
    if (button === 0 && !this.controls && element.closest('button, input, label, .overlay, #editor')) return;
    heldKeys.add(code);
    if (this.controls && this.lock.refused && button === DRAG_BUTTON) this.dragged = 0;
    else this.isButtonTaken = this.press(code);
  }

  private mouseUp(event: MouseEvent): void {
    const code = `Mouse${event.button}`;
    // By default, the side buttons would navigate away from the page.
    if (this.controls || this.isButtonTaken) event.preventDefault();
    if (event.button === DRAG_BUTTON) {
      if ((this.dragged ?? DRAG_THRESHOLD) < DRAG_THRESHOLD) this.press(code);
      this.dragged = undefined;
    }
    heldKeys.delete(code);
    this.controls?.release(code);
  }

  private click(event: MouseEvent): void {
    // A click with a `detail` of 0 comes from the keyboard or the gamepad. The editor is exempt, because it uses double
    // clicks.
    const isOnScreen = event.detail > 0 && event.target instanceof Element && event.target.closest('.screen');
    if (!isOnScreen || !(this.clicks.isSwallowing || this.isButtonTaken)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  private mouseMove({ movementX, movementY, buttons }: MouseEvent): void {
    if (!this.spikes.accepts(movementX, movementY) || (this.lock.refused && buttons === 0)) return;
    if (this.dragged !== undefined) this.dragged += Math.hypot(movementX, movementY);
    const { mouseSpeed, invertMouse } = settings.current;
    this.controls?.turn((movementX * mouseSpeed) / 100, ((invertMouse ? -movementY : movementY) * mouseSpeed) / 100);
  }

  private wheel(event: WheelEvent): void {
    if (!this.controls) return;
    event.preventDefault();
    if (offerWheelToPanels(event)) return;
    const step = this.notches.add(event);
    if (step) this.controls.cycleTool(step);
  }
}
