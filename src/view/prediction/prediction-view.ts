import { Group, type Material, type PerspectiveCamera, type Texture } from 'three';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import type { Prediction } from '../../game/prediction/prediction.ts';
import type { PortalVisibility } from '../culling/portal-visibility.ts';
import type { ModelCache } from '../entities/model-cache.ts';
import { disposeMesh, type Quad } from '../renderer/quads.ts';
import { EventMarkers } from './event-markers.ts';
import { FieldGhosts } from './field-ghosts.ts';
import { Ghosts } from './ghosts.ts';
import { createLens } from './lens.ts';
import { PathLines } from './path-lines.ts';
import type { PredictionUniforms } from './prediction-material.ts';

/** The seconds that one replay of the prediction takes, and the pause before the next. */
const REPLAY = 2.5;
const REST = 0.5;

/** Draws a prediction, which the player knows as the smoked glass: the lens, ghosts, path lines and event markers. */
export class PredictionView {
  readonly group = new Group();
  private readonly uniforms: PredictionUniforms;
  private readonly lens: Quad;
  private readonly paths: PathLines;
  private readonly markers: EventMarkers;
  private readonly fields: FieldGhosts;
  private readonly ghosts: Ghosts;
  private prediction: Prediction | undefined;
  private drawn: Prediction | undefined;

  constructor(models: ModelCache, noise: Texture) {
    const [raised, time, sweep, aspect] = Array.from({ length: 4 }, () => ({ value: 0 }));
    this.uniforms = { raised, time, sweep, aspect, noise: { value: noise } };
    this.lens = createLens(this.uniforms);
    this.paths = new PathLines(this.uniforms);
    this.markers = new EventMarkers(this.uniforms);
    this.fields = new FieldGhosts(this.uniforms);
    this.ghosts = new Ghosts(models, this.uniforms);
    this.group.add(this.lens, this.paths.mesh, this.markers.mesh, this.fields.mesh, this.ghosts.group);
  }

  /** The ghosts' material, so that it can be compiled before there are any ghosts. */
  get material(): Material {
    return this.ghosts.bright;
  }

  /**
   * @param raised How far the glass is raised, from 0 (put away) to 1 (at the eye).
   * @param seconds The real time since it was raised.
   */
  show(prediction: Prediction | undefined, raised: number, seconds: number): void {
    this.prediction = prediction;
    this.uniforms.raised.value = raised;
    this.uniforms.time.value = seconds;
    this.uniforms.sweep.value = (seconds % (REPLAY + REST)) / REPLAY;
  }

  /** @param drawAll Draws the glass even if it is put away, which compiles its shaders. */
  update(
    game: ReadonlyGame,
    camera: PerspectiveCamera,
    visibility: PortalVisibility | undefined,
    drawAll: boolean,
  ): void {
    const { prediction, paths, markers, fields, uniforms } = this;
    uniforms.aspect.value = camera.aspect;
    this.group.visible = drawAll || uniforms.raised.value > 0;
    paths.mesh.visible = markers.mesh.visible = fields.mesh.visible = drawAll || prediction !== undefined;
    this.ghosts.update(game, prediction?.tracks ?? [], camera.position, visibility);
    if (prediction && prediction !== this.drawn) {
      paths.read(prediction, camera.position);
      markers.read(game, prediction);
      fields.read(prediction.cells);
    }
    this.drawn = prediction;
  }

  /** Drops the prediction and the ghosts, for a change of level. */
  clear(): void {
    this.show(undefined, 0, 0);
    this.ghosts.clear();
  }

  dispose(): void {
    for (const part of [this.paths, this.markers, this.fields, this.ghosts]) part.dispose();
    disposeMesh(this.lens);
  }
}
