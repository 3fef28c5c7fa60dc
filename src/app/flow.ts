import { IDLE } from '../game/command.ts';
import { TICK, toTicks } from '../space/time.ts';
import { lootOf } from '../ui/hud/readout.ts';
import { Devices } from '../ui/input/devices.ts';
import { showScreen } from '../ui/interface.tsx';
import type { Actions, Screen } from '../ui/screens/screen.ts';
import { STINGS } from '../ui/stock-names.ts';
import { leaveForTitle, leaveForWorkshop } from './address.ts';
import { Clock } from './clock.ts';
import type { Page } from './page.ts';
import type { Playthrough } from './playthrough.ts';
import { linesOf } from '../game/notebook/notebook.ts';
import { NOTEBOOK_KEY } from '../ui/input/bindings.ts';

type Phase = 'title' | 'ready' | 'playing' | 'paused' | 'notebook' | 'won' | 'lost';

/** How long the game plays on after each outcome, so that the player sees what did it. */
const LINGER_TICKS = { won: toTicks(0.3), lost: toTicks(1.2) };

/** The browser's loop, and the way from one screen to the next. */
export class Flow {
  private readonly clock = new Clock();
  private readonly devices: Devices;
  private readonly actions: Actions;
  private phase: Phase;
  private decidedAt: number | undefined;
  /** A picture that stands still is drawn once. */
  private stale = true;
  private request = 0;

  /** @param home The screen that the level opens on. */
  constructor(
    private readonly page: Page,
    private readonly run: Playthrough,
    home: 'title' | 'ready',
  ) {
    this.phase = home;
    this.devices = new Devices({
      onPause: () => this.enter('paused'),
      onKey: (code, repeat) => {
        if (code !== NOTEBOOK_KEY) return run.overlay.onKey(code, repeat);
        if (!repeat) this.enter('notebook');
        return true;
      },
    });
    run.onFreePointer = (free) => {
      if (free) this.devices.release();
      else if (this.phase === 'playing') this.devices.capture(run.controls);
    };
    this.actions = {
      // The level has been running behind the title.
      play: () => (this.phase === 'title' ? this.restart('playing') : this.enter('playing')),
      playAgain: () => this.restart('playing'),
      toTitle: () => (home === 'title' ? this.restart('title') : leaveForTitle()),
      toWorkshop: leaveForWorkshop,
      reload: () => location.reload(),
    };
    // The key that opened it has been taken, and does not shut it again.
    addEventListener('keydown', ({ code, repeat, defaultPrevented }) => {
      if (this.phase === 'notebook' && code === NOTEBOOK_KEY && !repeat && !defaultPrevented) this.enter('playing');
    });
    addEventListener('resize', () => {
      run.view.resize();
      this.stale = true;
    });
    page.picture.addEventListener('webglcontextlost', () => this.phase === 'playing' && this.enter('paused'));
    page.picture.addEventListener('webglcontextrestored', () => (this.stale = true));
  }

  start(): void {
    this.enter(this.phase);
    this.request = requestAnimationFrame(this.frame);
  }

  stop(): void {
    cancelAnimationFrame(this.request);
    this.devices.release();
    this.run.sound.setPaused(true);
  }

  private readonly frame = (now: number): void => {
    this.request = requestAnimationFrame(this.frame);
    if (this.phase === 'playing') this.play(now);
    else if (this.phase === 'title') this.attract(now);
    else if (this.stale) this.run.draw(this.clock.hold());
    this.stale = false;
  };

  private play(now: number): void {
    const { run } = this;
    const beat = this.clock.advance(now, run.pace);
    for (let tick = 0; tick < beat.ticks && this.phase === 'playing'; tick++) {
      run.tick(run.nextCommand());
      this.followOutcome();
    }
    run.draw(beat);
    this.show();
  }

  private attract(now: number): void {
    const beat = this.clock.advance(now);
    for (let tick = 0; tick < beat.ticks; tick++) this.run.tick(IDLE);
    if (this.run.game.outcome !== 'playing') this.run.restart();
    this.run.drawBackdrop(beat);
  }

  private followOutcome(): void {
    const { outcome, tick } = this.run.game;
    if (outcome === 'playing') return;
    this.decidedAt ??= tick;
    if (tick - this.decidedAt < LINGER_TICKS[outcome]) return;
    this.enter(outcome);
    this.run.sound.play(STINGS[outcome]);
  }

  private restart(phase: Phase): void {
    this.run.restart();
    this.decidedAt = undefined;
    this.enter(phase);
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.clock.hold();
    this.run.glass.lower();
    this.run.sound.setPaused(phase !== 'playing');
    this.page.tools.hidden = phase !== 'playing';
    if (phase === 'playing') this.devices.capture(this.run.controls);
    else this.devices.release();
    this.show();
  }

  private show(): void {
    showScreen(this.page.interface, this.screen(), this.actions);
  }

  private screen(): Screen {
    const { phase: kind, run } = this;
    const { mission, game } = run;
    if (kind === 'playing') return { kind, reading: run.read() };
    if (kind === 'notebook') return { kind, lines: linesOf(game.world, game.player) };
    if (kind !== 'won' && kind !== 'lost') return { kind, mission };
    return { kind, mission, loot: lootOf(game), seconds: (this.decidedAt ?? game.tick) * TICK };
  }
}
