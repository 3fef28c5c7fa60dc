import type { Soundscape } from '../../audio/soundscape.ts';
import type { Timeline } from '../../game/time/timeline.ts';
import type { RewindReading } from '../../ui/hud/rewinding.tsx';
import type { Controls } from '../../ui/input/controls.ts';
import { REWIND_SOUNDS } from '../../ui/stock-names.ts';
import type { OverlaySwitch } from './overlay-switch.ts';
import { Rewind } from './rewind.ts';

interface Rewound {
  readonly timeline: Timeline;
  readonly controls: Controls;
  readonly overlay: OverlaySwitch;
  readonly sound: Soundscape;
  seek(tick: number): void;
  setPlaying(playing: boolean): void;
}

/** Runs a game backwards while the key is held, and knows whether that can undo its loss. */
export class Rewinder {
  /** The tick at which the game was won or lost. */
  decidedAt: number | undefined;
  private course: Rewind | undefined;

  constructor(private readonly run: Rewound) {}

  /** None while time runs forwards. */
  get reading(): RewindReading | undefined {
    return this.course?.reading;
  }

  get canUndoLoss(): boolean {
    const { game, earliest } = this.run.timeline;
    return game.outcome === 'lost' && earliest < (this.decidedAt ?? 0);
  }

  begin(): void {
    const { game, earliest } = this.run.timeline;
    // The overlay holds time still at a loss.
    if (game.outcome === 'lost') this.run.overlay.setPaused(false);
    this.course = new Rewind(game.tick, earliest, this.canUndoLoss ? this.decidedAt : undefined);
    this.run.setPlaying(true);
  }

  /** Call it at each frame of play, with its real seconds. True if a rewind has taken the frame. */
  runBackwards(seconds: number): boolean {
    const { run } = this;
    const held = run.controls.holds('rewind');
    if (held && !this.course) this.begin();
    if (!this.course) return false;
    const goesOn = this.course.advance(seconds, held);
    run.seek(this.course.tick);
    if (goesOn) return true;
    this.course = undefined;
    run.setPlaying(true);
    run.sound.play(REWIND_SOUNDS.after);
    return false;
  }

  /** Call it after each tick, and each jump in time. */
  followOutcome(): void {
    const { outcome, tick } = this.run.timeline.game;
    this.decidedAt = outcome === 'playing' ? undefined : (this.decidedAt ?? tick);
  }

  /** For a new game. */
  forget(): void {
    this.course = this.decidedAt = undefined;
  }
}
