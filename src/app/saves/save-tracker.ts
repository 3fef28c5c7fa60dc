import { hex } from '@scure/base';
import { maskOf, type Command } from '../../game/core/command.ts';
import { toTicks } from '../../space/math/time.ts';
import { autoSlot } from './slots.ts';

const MOVING = maskOf(['forward', 'back', 'left', 'right', 'jump']);
const ACTING = maskOf(['use', 'attack']);
/** Less movement than this does not count as unsaved play: a key is often still down just after a quicksave. */
const MIN_MOVING_TICKS = toTicks(0.5);

const randomId = (): string => hex.encode(crypto.getRandomValues(new Uint8Array(8)));

/** Identifies the running game, and tracks whether the player has done anything in it since the last save. */
export class SaveTracker {
  gameId = randomId();
  autosaveSlot = autoSlot(randomId());
  /** Whether the game was started to try the level out, as from the editor. */
  isPlaytest = false;
  /** Ticks of movement so far. An action counts as `MIN_MOVING_TICKS`. Waiting and looking round count nothing. */
  private activity = 0;
  private savedActivity = 0;
  /** The slot of the last save. */
  private savedIn: string | undefined;
  /** Counts resets, so that a save which finishes after a load or a restart does not mark the new game as saved. */
  private epoch = 0;

  constructor(readonly levelId: string) {}

  get isUnsaved(): boolean {
    return this.activity - this.savedActivity >= MIN_MOVING_TICKS;
  }

  /** Call it with each command that the game plays. */
  record({ buttons, effects, typed, choose }: Command): void {
    if (buttons & ACTING || effects?.length || typed?.length || choose !== undefined) this.activity += MIN_MOVING_TICKS;
    else if (buttons & MOVING) this.activity++;
  }

  /** Begins a new game, with no unsaved play and a new autosave slot. */
  reset(isPlaytest = false): void {
    this.gameId = randomId();
    this.autosaveSlot = autoSlot(randomId());
    this.activity = this.savedActivity = 0;
    this.savedIn = undefined;
    this.isPlaytest = isPlaytest;
    this.epoch++;
  }

  /** Call it as the game is written, and call what it returns once that is stored. An export has no slot. */
  beginSave(): (slot?: string) => void {
    const { activity, epoch } = this;
    return (slot) => {
      if (epoch !== this.epoch) return;
      this.savedActivity = activity;
      this.savedIn = slot;
    };
  }

  /** Forgets unsaved play that the player has agreed to lose, so that the browser does not ask again on unload. */
  abandon(): void {
    this.savedActivity = this.activity;
  }

  onDeleted(slot: string): void {
    if (slot === this.savedIn) this.savedActivity = -Infinity;
  }
}
