import { BUTTONS, maskOf, type Button } from '../../game/core/command.ts';
import { buttonOf, isToggled } from './bindings.ts';

/** Presses of one button that may wait for a tick. More would play out long after the hand had stopped. */
const MAX_WAITING = 3;
/** Toggling one on lets the other go. */
const RIVALS: Partial<Record<Button, Button>> = {
  run: 'creep',
  creep: 'run',
  leanLeft: 'leanRight',
  leanRight: 'leanLeft',
};

/** Turns key events into one mask a tick. Every press reaches a tick as a press of its own, however short it was. */
export class Buttons {
  /** A key that toggles holds no button. */
  private readonly held = new Map<string, Button | undefined>();
  private readonly waiting = new Map<Button, number>();
  private toggled = new Set<Button>();
  private sent: readonly Button[] = [];
  /** `attack` was down when the keys were taken away. Letting it up would loose the bow. */
  private drawn = false;

  press(code: string): void {
    const button = buttonOf(code);
    if (!button || this.held.has(code)) return;
    if (isToggled(button) && !code.startsWith('Stick')) return this.toggle(code, button);
    const takesOver = button === 'attack' && this.drawn;
    const alreadyDown = takesOver || [...this.held.values()].includes(button);
    if (takesOver) this.drawn = false;
    this.held.set(code, button);
    if (!alreadyDown) this.waiting.set(button, Math.min(MAX_WAITING, (this.waiting.get(button) ?? 0) + 1));
  }

  /** Presses a button for one tick, with no key. */
  tap(button: Button): void {
    this.waiting.set(button, 1);
  }

  release(code: string): void {
    this.held.delete(code);
  }

  /** A pause must not stand a hiding thief up, or shoot: toggles stay, and `attack` does until its next release. */
  releaseAll(): void {
    this.drawn = this.sent.includes('attack');
    this.held.clear();
    this.waiting.clear();
  }

  /** Goes on from a moment at which these were down. Keys that are held stay so, and `attack` stays as at a pause. */
  takeUp(down: readonly Button[]): void {
    this.waiting.clear();
    this.toggled = new Set(down.filter(isToggled));
    this.sent = down;
    this.drawn = down.includes('attack') && ![...this.held.values()].includes('attack');
  }

  /** Call it when the tool changes, so that the next one does not wind itself up. */
  slacken(): void {
    this.drawn = false;
  }

  /** Call it once a tick. */
  nextMask(): number {
    const held = new Set(this.held.values());
    if (this.drawn) held.add('attack');
    this.sent = BUTTONS.filter((button) => {
      if (this.toggled.has(button) && isToggled(button)) return true;
      const waiting = this.waiting.get(button) ?? 0;
      if (waiting === 0) return held.has(button);
      // The game sees a new press only after a tick with the button up.
      if (this.sent.includes(button)) return false;
      this.waiting.set(button, waiting - 1);
      return true;
    });
    return maskOf(this.sent);
  }

  private toggle(code: string, button: Button): void {
    this.held.set(code, undefined);
    if (this.toggled.delete(button)) return;
    this.toggled.add(button);
    const rival = RIVALS[button];
    if (rival) this.toggled.delete(rival);
  }
}
