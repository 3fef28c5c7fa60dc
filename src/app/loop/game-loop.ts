import { IDLE } from '../../game/core/command.ts';
import { toTicks } from '../../space/math/time.ts';
import { keyFor } from '../../ui/input/bindings.ts';
import { showNotice } from '../../ui/notice.tsx';
import { settings } from '../../ui/settings/store.ts';
import { STINGS } from '../../ui/stock-names.ts';
import type { Page } from '../page/page.ts';
import { framePeriodOf } from '../page/preferences.ts';
import type { SessionOwner } from '../session/session-owner.ts';
import type { Session } from '../session/session.ts';
import { Clock } from './clock.ts';
import { FrameLimiter } from './frame-limiter.ts';

/** Ticks that the game plays on after each outcome, so that the player sees what caused it. */
const LINGER_TICKS = { won: toTicks(0.3), lost: toTicks(1.2) };

/**
 * What the loop does each frame. `play` ticks with the player's input, and `attract` with none, behind the title.
 * `still` redraws only when the picture is out of date, and `idle` draws nothing.
 */
export type LoopMode = 'play' | 'attract' | 'still' | 'idle';

interface LoopEvents {
  /** The game is over, and its ending should be shown. The listener must change the mode. */
  onEnded(outcome: 'won' | 'lost'): void;
  /** Called at the end of each frame of play, after the picture is drawn. */
  onPlayed(isAutosaveDue: boolean): void;
}

/** The `requestAnimationFrame` loop. It runs the current session's ticks at a fixed timestep, and draws it. */
export class GameLoop {
  private readonly clock = new Clock();
  private readonly limiter = new FrameLimiter();
  private mode: LoopMode = 'idle';
  private lastFrame = Infinity;
  private pixelRatio = devicePixelRatio;
  private needsRedraw = true;
  private requestId = 0;

  constructor(
    private readonly page: Page,
    private readonly sessions: SessionOwner,
    private readonly events: LoopEvents,
  ) {}

  start(): void {
    this.requestId = requestAnimationFrame(this.frame);
  }

  stop(): void {
    cancelAnimationFrame(this.requestId);
  }

  /** Also discards the time until the next frame, so that a pause or a load is not caught up. */
  setMode(mode: LoopMode): void {
    this.mode = mode;
    this.clock.pause();
  }

  requestRedraw(): void {
    this.needsRedraw = true;
  }

  private readonly frame = (now: number): void => {
    this.start();
    const { mode, sessions } = this;
    const session = sessions.current;
    if (sessions.isChanging || !this.limiter.admits(now, framePeriodOf(settings.current))) return;
    session.output.afterFrame(now - this.lastFrame);
    this.lastFrame = now;
    // A window that moves to another screen changes its pixel ratio with no resize event.
    if (devicePixelRatio !== this.pixelRatio) this.requestRedraw();
    this.pixelRatio = devicePixelRatio;
    if (mode === 'play') this.play(session, now);
    else if (mode === 'attract') this.attract(session, now);
    else if (mode === 'still' && this.needsRedraw) session.draw(this.clock.pause());
    this.needsRedraw = false;
  };

  private play(session: Session, now: number): void {
    const time = this.clock.advance(now, session.timeScale);
    let isAutosaveDue = false;
    this.clock.runTicks(session.updateRewind(time.realSeconds) ? 0 : time.ticks, () => {
      if (this.mode !== 'play' || session.timeScale === 0) return;
      session.tick(session.nextCommand());
      if (session.autosave.countTick()) isAutosaveDue = true;
      this.checkOutcome(session);
    });
    // The frame in which play ends stays on the screen, so it is always drawn.
    if (session.output.shouldDraw || this.mode !== 'play') session.draw(time);
    this.events.onPlayed(isAutosaveDue);
  }

  private attract(session: Session, now: number): void {
    const time = this.clock.advance(now);
    this.clock.runTicks(time.ticks, () => session.tick(IDLE));
    if (session.game.outcome !== 'playing') session.restart();
    if (session.output.shouldDraw) session.drawBackdrop(time);
  }

  private checkOutcome({ game: { outcome, tick }, decidedAt, overlay, sound }: Session): void {
    if (outcome === 'playing') return;
    const overdue = tick - (decidedAt ?? tick) - LINGER_TICKS[outcome];
    if (overdue < 0) return;
    // With the overlay open, a lost game pauses so that the player can debug it. The ending comes when it is closed.
    if (outcome === 'lost' && overlay.isOn) {
      if (overdue > 0) return;
      overlay.setPaused(true);
      const text = `The job has failed. Ask why, hold ${keyFor('rewind')} to rewind, or close the overlay with ${keyFor('overlay')}.`;
      return showNotice(this.page.notice, { text, bad: true });
    }
    this.events.onEnded(outcome);
    sound.play(STINGS[outcome]);
  }
}
