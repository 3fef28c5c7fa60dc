import { IDLE } from '../../game/core/command.ts';
import { toTicks } from '../../space/math/time.ts';
import { keyFor } from '../../ui/input/bindings.ts';
import { showNotice } from '../../ui/notice.tsx';
import { settings } from '../../ui/settings/store.ts';
import { STINGS } from '../../ui/stock-names.ts';
import type { Page } from '../page/page.ts';
import { framePeriodOf } from '../page/preferences.ts';
import type { Phase } from '../screens/phase.ts';
import type { Session } from '../session/session.ts';
import { Clock } from './clock.ts';
import { FrameLimiter } from './frame-limiter.ts';

/** How long the game plays on after each outcome, so that the player sees what did it. */
const LINGER_TICKS = { won: toTicks(0.3), lost: toTicks(1.2) };

interface Looped {
  readonly run: Session;
  readonly phase: Phase;
  readonly levels: { readonly isChanging: boolean };
  enter(phase: Phase): void;
  autosave(): void;
  show(): void;
}

/** What happens at each of the browser's frames. */
export class Loop {
  private readonly clock = new Clock();
  private readonly limiter = new FrameLimiter();
  private lastFrame = Infinity;
  private pixelRatio = devicePixelRatio;
  /** A picture that stands still is drawn once. */
  private stale = true;
  private request = 0;

  constructor(
    private readonly page: Page,
    private readonly flow: Looped,
  ) {}

  start(): void {
    this.request = requestAnimationFrame(this.frame);
  }

  stop(): void {
    cancelAnimationFrame(this.request);
  }

  /** The time until the next frame is not played. */
  hold(): void {
    this.clock.hold();
  }

  redraw(): void {
    this.stale = true;
  }

  private readonly frame = (now: number): void => {
    this.start();
    const { run, phase, levels } = this.flow;
    if (levels.isChanging || !this.limiter.admits(now, framePeriodOf(settings.now))) return;
    run.tuning.afterFrame(now - this.lastFrame);
    this.lastFrame = now;
    // A window that moves to another screen changes its pixel ratio with no resize event.
    if (devicePixelRatio !== this.pixelRatio) this.redraw();
    this.pixelRatio = devicePixelRatio;
    if (phase === 'playing') this.play(run, now);
    else if (phase === 'title') this.attract(run, now);
    else if (this.stale && phase !== 'loading' && phase !== 'editing') run.draw(this.clock.hold());
    this.stale = false;
    if (phase === 'playing' || phase === 'title') run.surveyor.work();
  };

  private play(run: Session, now: number): void {
    const { flow } = this;
    const beat = this.clock.advance(now, run.pace);
    let autosave = false;
    this.clock.play(run.rewinder.runBackwards(beat.real) ? 0 : beat.ticks, () => {
      if (flow.phase !== 'playing' || run.pace === 0) return;
      run.tick(run.nextCommand());
      if (run.autosave.afterTick()) autosave = true;
      this.followOutcome(run);
    });
    // The frame in which play ends stays on the screen, so it is always drawn.
    if (run.tuning.shouldDraw || flow.phase !== 'playing') run.draw(beat);
    if (autosave) flow.autosave();
    flow.show();
  }

  private attract(run: Session, now: number): void {
    const beat = this.clock.advance(now);
    this.clock.play(beat.ticks, () => run.tick(IDLE));
    if (run.game.outcome !== 'playing') run.restart();
    if (run.tuning.shouldDraw) run.drawBackdrop(beat);
  }

  private followOutcome({ game: { outcome, tick }, rewinder, overlay, sound }: Session): void {
    if (outcome === 'playing') return;
    const overdue = tick - (rewinder.decidedAt ?? tick) - LINGER_TICKS[outcome];
    if (overdue < 0) return;
    // With the overlay open the tools stay, so that he can ask why. The ending comes when he closes it.
    if (outcome === 'lost' && overlay.isOn) {
      if (overdue > 0) return;
      overlay.setPaused(true);
      const text = `The job has failed. Ask why, hold ${keyFor('rewind')} to rewind, or close the overlay with ${keyFor('overlay')}.`;
      return showNotice(this.page.notice, { text, bad: true });
    }
    this.flow.enter(outcome);
    sound.play(STINGS[outcome]);
  }
}
