import { BUTTONS, maskOf, type Button } from '../../game/core/command.ts';
import { buttonOf, isToggled } from './bindings.ts';

/**
 * The most presses of one button that can be queued. More would play out long after the player had stopped pressing.
 */
const MAX_QUEUED = 3;
/** Pairs of opposite buttons. Toggling one on turns the other off. */
const OPPOSITES: Partial<Record<Button, Button>> = {
  run: 'creep',
  creep: 'run',
  leanLeft: 'leanRight',
  leanRight: 'leanLeft',
};

/**
 * Turns key events into one button mask a tick. Every press reaches the game as a separate press, however short it was.
 */
export class Buttons {
  /** The button that each held key holds down. A key that toggles holds none. */
  private readonly held = new Map<string, Button | undefined>();
  private readonly queued = new Map<Button, number>();
  private toggled = new Set<Button>();
  private sent: readonly Button[] = [];
  /** Keeps `attack` down after input was interrupted with it held, because releasing it would fire a drawn bow. */
  private keepsAttackDown = false;

  press(code: string): void {
    const button = buttonOf(code);
    if (!button || this.held.has(code)) return;
    if (isToggled(button) && !code.startsWith('Stick')) return this.toggle(code, button);
    const takesOver = button === 'attack' && this.keepsAttackDown;
    const alreadyDown = takesOver || [...this.held.values()].includes(button);
    if (takesOver) this.keepsAttackDown = false;
    this.held.set(code, button);
    if (!alreadyDown) this.queued.set(button, Math.min(MAX_QUEUED, (this.queued.get(button) ?? 0) + 1));
  }

  /** Presses a button for one tick, with no key. */
  tap(button: Button): void {
    this.queued.set(button, 1);
  }

  release(code: string): void {
    this.held.delete(code);
  }

  /**
   * Releases all keys, as at a pause. Toggles stay on and `attack` stays down until its next release, so a pause never
   * uncrouches the player or fires the bow.
   */
  releaseAll(): void {
    this.keepsAttackDown = this.sent.includes('attack');
    this.held.clear();
    this.queued.clear();
  }

  /**
   * Resumes from a tick at which these buttons were down. Held keys stay held, and `attack` stays down as it does at a
   * pause.
   */
  resumeFrom(down: readonly Button[]): void {
    this.queued.clear();
    this.toggled = new Set(down.filter(isToggled));
    this.sent = down;
    this.keepsAttackDown = down.includes('attack') && ![...this.held.values()].includes('attack');
  }

  /** Ends the hold on `attack`. Call it when the tool changes, so that the next tool does not start winding up. */
  dropHeldAttack(): void {
    this.keepsAttackDown = false;
  }

  /** Returns the button mask for the next tick. Call it once a tick. */
  nextMask(): number {
    const held = new Set(this.held.values());
    if (this.keepsAttackDown) held.add('attack');
    this.sent = BUTTONS.filter((button) => {
      if (this.toggled.has(button) && isToggled(button)) return true;
      const queued = this.queued.get(button) ?? 0;
      if (queued === 0) return held.has(button);
      // The game sees a new press only after a tick with the button up.
      if (this.sent.includes(button)) return false;
      this.queued.set(button, queued - 1);
      return true;
    });
    return maskOf(this.sent);
  }

  private toggle(code: string, button: Button): void {
    this.held.set(code, undefined);
    if (this.toggled.delete(button)) return;
    this.toggled.add(button);
    const opposite = OPPOSITES[button];
    if (opposite) this.toggled.delete(opposite);
  }
}
