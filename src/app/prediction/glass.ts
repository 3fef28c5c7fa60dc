import type { Soundscape } from '../../audio/soundscape.ts';
import type { Files } from '../../content/files.ts';
import type { Mission } from '../../content/level/load-level.ts';
import { tensesOf, type Tenses } from '../../content/level/read-happenings.ts';
import { quantiseLook } from '../../game/core/command.ts';
import { TICKS_AHEAD, type Prediction } from '../../game/prediction/prediction.ts';
import type { Timeline } from '../../game/time/timeline.ts';
import { approach, wrapAngle } from '../../space/math/scalar.ts';
import { showInscription, type Inscription } from '../../ui/glass/inscription.tsx';
import { prophecyOf } from '../../ui/glass/prophecy.ts';
import type { Controls, Look } from '../../ui/input/controls.ts';
import { GLASS_SOUNDS } from '../../ui/stock-names.ts';
import type { View } from '../../view/view.ts';
import { workbench } from '../mods/workbench.ts';
import { PredictionClient } from './prediction-client.ts';

interface GlassParts {
  readonly mission: Mission;
  readonly timeline: Timeline;
  readonly view: View;
  readonly controls: Controls;
  readonly sound: Soundscape;
  readonly root: HTMLElement;
  readonly stock: Files['stock'];
  /** That of the level before. */
  readonly oracle: PredictionClient | undefined;
}

/** Seconds of play in each real one, with the glass at his eye. */
const SLOWEST = 0.25;
/** Real seconds that it takes to raise, or to lower. */
const RAISING = 0.22;
/** Degrees between two questions. An aim that moves more is on its way somewhere, and gets only a glance. */
const STEADY = 0.5;

/** A glance ends too soon to tell where people will walk, so that is kept from the vision before it. */
function merge(before: Prediction | undefined, vision: Prediction): Prediction {
  if (!before || vision.ticks === TICKS_AHEAD) return vision;
  const shots = vision.tracks.filter(({ kind }) => kind === 'missile');
  return { ...vision, tracks: [...shots, ...before.tracks.filter(({ kind }) => kind === 'figure')] };
}

/** The smoked glass. While it is held up it slows time, and keeps asking a worker what comes next. */
export class Glass {
  readonly oracle: PredictionClient;
  private readonly tenses: Tenses;
  /** One holding-up of the glass. An answer that comes after its end is seen by nobody. */
  private gaze: { vision?: Prediction; aim?: Look } | undefined;
  /** It outlasts the gaze, to fade as the glass goes down. */
  private vision: Prediction | undefined;
  /** From 0 to 1. */
  private raised = 0;
  /** Real seconds. */
  private raisedAt = 0;
  private drawnAt = 0;

  constructor(private readonly parts: GlassParts) {
    this.oracle = parts.oracle && parts.oracle.failure === undefined ? parts.oracle : new PredictionClient();
    this.tenses = tensesOf(parts.mission.catalogue);
  }

  /** Seconds of play in each real one. A glass that shows nothing slows nothing. */
  get pace(): number {
    return this.oracle.failure === undefined ? 1 - (1 - SLOWEST) * this.raised : 1;
  }

  /** Sets the worker loading the level. Play does not wait for it. */
  prepare(): void {
    const { mission, stock } = this.parts;
    this.oracle.brief({ bundle: mission.bundle, stock, plugins: workbench?.plugins ?? [] }, mission.origin);
  }

  draw(): void {
    const { controls, sound, view, root } = this.parts;
    const now = performance.now() / 1000;
    const held = controls.holds('glass');
    if (held !== (this.gaze !== undefined)) {
      sound.play(held ? GLASS_SOUNDS.raise : GLASS_SOUNDS.lower);
      this.gaze = held ? {} : undefined;
      if (held) this.raisedAt = now;
    }
    this.raised = approach(this.raised, Number(held), (now - this.drawnAt) / RAISING);
    this.drawnAt = now;
    this.consult();
    if (this.gaze || this.raised === 0) this.vision = this.oracle.failure === undefined ? this.gaze?.vision : undefined;
    view.ghosts.show(this.vision, this.raised, now - this.raisedAt);
    showInscription(root, this.gaze && this.inscription());
  }

  /** At once, and with no sound. */
  lower(): void {
    this.gaze = this.vision = undefined;
    this.raised = 0;
    this.parts.view.ghosts.show(undefined, 0, 0);
    showInscription(this.parts.root, undefined);
  }

  private consult(): void {
    const { gaze, oracle } = this;
    const { timeline, controls } = this.parts;
    if (!gaze || !oracle.ready) return;
    const { yaw, pitch } = controls.look;
    const turned = gaze.aim ? Math.hypot(wrapAngle(yaw - gaze.aim.yaw), pitch - gaze.aim.pitch) : Infinity;
    const present = { buttons: timeline.commandAt(timeline.game.tick).buttons, look: quantiseLook(yaw, pitch) };
    gaze.aim = { yaw, pitch };
    oracle.ask(timeline.momentAt(timeline.game.tick), present, turned > STEADY, (vision) => {
      gaze.vision = merge(gaze.vision, vision);
    });
  }

  private inscription(): Inscription {
    const { failure } = this.oracle;
    if (failure !== undefined) return { excuse: `The glass has clouded over, and shows nothing. ${failure}` };
    return this.vision ? prophecyOf(this.vision, this.tenses) : { excuse: 'The smoke clears…' };
  }
}
