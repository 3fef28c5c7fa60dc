import { hex } from '@scure/base';
import { maskOf, type Command } from '../../game/core/command.ts';
import { toTicks } from '../../space/math/time.ts';
import { autoSlot } from './slots.ts';

const MOVING = maskOf(['forward', 'back', 'left', 'right', 'jump']);
const ACTING = maskOf(['use', 'attack']);
/** Less movement than this is not worth a question: a key is often still down just after a quicksave. */
const MIN_MOVING_TICKS = toTicks(0.5);

const randomId = (): string => hex.encode(crypto.getRandomValues(new Uint8Array(8)));

/** Which game is running, and whether the player has done anything in it that no save holds. */
export class SaveTracker {
  gameId = randomId();
  autosaveSlot = autoSlot(randomId());
  /** The game was started from the editor, to try the level out. */
  isTrial = false;
  /** Ticks of movement so far. An action counts as enough of them to matter. Waiting and looking round count nothing. */
  private effort = 0;
  private savedEffort = 0;
  /** The slot that holds `savedEffort`. */
  private savedIn: string | undefined;
  /** A save that ends after a load or a restart must not mark the new game as saved. */
  private epoch = 0;

  constructor(readonly levelId: string) {}

  get isUnsaved(): boolean {
    return this.effort - this.savedEffort >= MIN_MOVING_TICKS;
  }

  /** Call it with each command that the game plays. */
  record({ buttons, effects, typed, choose }: Command): void {
    if (buttons & ACTING || effects?.length || typed?.length || choose !== undefined) this.effort += MIN_MOVING_TICKS;
    else if (buttons & MOVING) this.effort++;
  }

  /** Begins a new game, with nothing to lose and an autosave of its own. */
  reset(): void {
    this.gameId = randomId();
    this.autosaveSlot = autoSlot(randomId());
    this.effort = this.savedEffort = 0;
    this.savedIn = undefined;
    this.isTrial = false;
    this.epoch++;
  }

  /** Call it as the game is written, and call what it returns once that is stored. An export has no slot. */
  beginSave(): (slot?: string) => void {
    const { effort, epoch } = this;
    return (slot) => {
      if (epoch !== this.epoch) return;
      this.savedEffort = effort;
      this.savedIn = slot;
    };
  }

  /** The player has chosen to leave the page, so the browser need not ask again. */
  abandon(): void {
    this.savedEffort = this.effort;
  }

  onDeleted(slot: string): void {
    if (slot === this.savedIn) this.savedEffort = -Infinity;
  }
}
