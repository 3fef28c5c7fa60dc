import { Group, type Material, type PerspectiveCamera, type Texture } from 'three';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Prediction } from '../../game/prediction/prediction.ts';
import type { PortalVisibility } from '../culling/portal-visibility.ts';
import type { Blueprints } from '../entities/blueprints.ts';
import { disposeMesh, type Quad } from '../renderer/quads.ts';
import { Ghosts } from './ghosts.ts';
import type { GlassUniforms } from './glow.ts';
import { Signs } from './signs.ts';
import { createSmoke } from './smoke.ts';
import { Threads } from './threads.ts';

/** Seconds in which the vision is replayed, and then rests. */
const REPLAY = 2.5;
const REST = 0.5;

/** The smoked glass, and what is seen in it. */
export class PredictionView {
  readonly group = new Group();
  private readonly uniforms: GlassUniforms;
  private readonly smoke: Quad;
  private readonly threads: Threads;
  private readonly signs: Signs;
  private readonly phantoms: Ghosts;
  private vision: Prediction | undefined;
  private drawn: Prediction | undefined;

  constructor(blueprints: Blueprints, noise: Texture) {
    const [raised, time, sweep, aspect] = Array.from({ length: 4 }, () => ({ value: 0 }));
    this.uniforms = { raised, time, sweep, aspect, noise: { value: noise } };
    this.smoke = createSmoke(this.uniforms);
    this.threads = new Threads(this.uniforms);
    this.signs = new Signs(this.uniforms);
    this.phantoms = new Ghosts(blueprints, this.uniforms);
    this.group.add(this.smoke, this.threads.mesh, this.signs.mesh, this.phantoms.group);
  }

  /** What phantoms are made of, to be compiled before there are any. */
  get material(): Material {
    return this.phantoms.bright;
  }

  /**
   * @param raised From 0, put away, to 1, at the eye.
   * @param seconds Since it was raised, as the player feels them.
   */
  show(vision: Prediction | undefined, raised: number, seconds: number): void {
    this.vision = vision;
    this.uniforms.raised.value = raised;
    this.uniforms.time.value = seconds;
    this.uniforms.sweep.value = (seconds % (REPLAY + REST)) / REPLAY;
  }

  /** @param whole Draws even a glass that is put away, which compiles its shaders. */
  update(game: ReadonlyGame, camera: PerspectiveCamera, sight: PortalVisibility | undefined, whole: boolean): void {
    const { vision, threads, signs, uniforms } = this;
    uniforms.aspect.value = camera.aspect;
    this.group.visible = whole || uniforms.raised.value > 0;
    threads.mesh.visible = signs.mesh.visible = whole || vision !== undefined;
    this.phantoms.update(game, vision?.tracks ?? [], camera.position, sight);
    if (vision && vision !== this.drawn) {
      threads.read(vision, camera.position);
      signs.read(game, vision);
    }
    this.drawn = vision;
  }

  /** Forgets a level. */
  clear(): void {
    this.show(undefined, 0, 0);
    this.phantoms.clear();
  }

  dispose(): void {
    for (const part of [this.threads, this.signs, this.phantoms]) part.dispose();
    disposeMesh(this.smoke);
  }
}
