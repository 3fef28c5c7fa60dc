import { FrontSide, GreaterDepth, Group, LessEqualDepth, type Material, type ShaderMaterial } from 'three';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { TICKS_AHEAD, type PredictedTrack } from '../../game/prediction/prediction.ts';
import { boxAround } from '../../space/math/box.ts';
import { distance, vec, type Vec } from '../../space/math/vector.ts';
import type { PortalVisibility } from '../culling/portal-visibility.ts';
import type { BuiltModel, ModelCache } from '../entities/model-cache.ts';
import { Ghost } from './ghost.ts';
import { PREDICTION_COLOURS, createPredictionMaterial, type PredictionUniforms } from './prediction-material.ts';

/** Each ghost costs up to three draw calls. */
const MAX_GHOSTS = 12;
/** An entity that is not solid, and is less than this many metres tall, counts as a spill and gets no ghost. */
const FLAT = 0.15;
/** The half extents in metres of the box round its origin by which a ghost is culled. */
const CULL_EXTENT = vec(1.5, 2.5, 1.5);

/**
 * A ghost that ends within this many metres shows dimly through occluders, as the ghost of a door that opens away must.
 */
const X_RAY_DISTANCE = 8;

const VERTEX = /* glsl */ `
#include <skinning_pars_vertex>
varying vec3 vNormal, vToEye;
varying float vHeight;

void main() {
  #include <beginnormal_vertex>
  #include <skinbase_vertex>
  #include <skinnormal_vertex>
  #include <begin_vertex>
  #include <skinning_vertex>
  #include <project_vertex>
  vNormal = normalMatrix * objectNormal;
  vToEye = -mvPosition.xyz;
  vHeight = (modelMatrix * vec4(transformed, 1.0)).y;
}`;

const FRAGMENT = /* glsl */ `
uniform float raised, time, strength, reach;
varying vec3 vNormal, vToEye;
varying float vHeight;

void main() {
  vec3 normal = normalize(vNormal);
  float rim = pow(max(1.0 - abs(dot(normal, normalize(vToEye))), 0.0), 1.6);
  float form = max(0.0, dot(normal, vec3(-0.45, 0.7, 0.55)));
  float ripple = 0.92 + 0.08 * sin(vHeight * 16.0 - time * 3.0);
  vec3 markColour = vec3(${PREDICTION_COLOURS.ghost.join()});
  vec3 light = markColour * markColour * (0.2 + 0.36 * form) + mix(markColour, vec3(1.0), rim) * rim * 0.85;
  float eyeDistance = length(vToEye);
  // A ghost fades out near the camera, where it would fill the screen.
  gl_FragColor = vec4(light * ripple, 0.45) * strength * raised * smoothstep(0.4, 1.2, eyeDistance) * (1.0 - smoothstep(0.75, 1.0, eyeDistance / reach));
}`;

/** Draws a bright ghost where each entity will end up, and a faint one that travels its track in a loop. */
export class Ghosts {
  readonly group = new Group();
  readonly bright: ShaderMaterial;
  private readonly faint: Material;
  private readonly occluded: Material;
  /** A depth-only pass that is drawn first, so that only a ghost's nearest surface is shaded. */
  private readonly depth: Material;
  private shown = new Map<string, Ghost>();

  constructor(
    private readonly models: ModelCache,
    private readonly uniforms: PredictionUniforms,
  ) {
    const material = (strength: number, hidden = false): ShaderMaterial =>
      createPredictionMaterial(
        { ...uniforms, strength: { value: strength }, reach: { value: hidden ? X_RAY_DISTANCE : 1000 } },
        {
          name: 'prediction ghosts',
          vertexShader: VERTEX,
          fragmentShader: FRAGMENT,
          side: FrontSide,
          // The offset prevents z-fighting with the real entity, which the ghost may not have left yet.
          polygonOffset: true,
          polygonOffsetUnits: -4,
          depthFunc: hidden ? GreaterDepth : LessEqualDepth,
          colorWrite: strength > 0,
          depthWrite: strength === 0,
        },
      );
    [this.bright, this.faint, this.occluded, this.depth] = [
      material(1),
      material(0.4),
      material(0.4, true),
      material(0),
    ];
  }

  update(
    game: ReadonlyGame,
    tracks: readonly PredictedTrack[],
    eye: Vec,
    visibility: PortalVisibility | undefined,
  ): void {
    const sweep = this.uniforms.sweep.value * TICKS_AHEAD;
    const placeOf = ({ keyframes }: PredictedTrack, after: number): Vec =>
      (keyframes.findLast((keyframe) => keyframe.after <= after) ?? keyframes[0]).origin;
    const within = ({ keyframes }: PredictedTrack): boolean =>
      sweep > keyframes[0].after && keyframes.some(({ after }) => after > sweep);
    const shows = (place: Vec, material: Material): boolean =>
      (material === this.bright && distance(place, eye) < X_RAY_DISTANCE) ||
      (visibility?.maySee(boxAround(place, CULL_EXTENT)) ?? true);
    const nearest = (
      some: readonly PredictedTrack[],
      after: number,
      material: Material,
    ): [PredictedTrack, number, Material][] =>
      some
        .filter((track) => shows(placeOf(track, after), material))
        .toSorted((a, b) => distance(placeOf(a, after), eye) - distance(placeOf(b, after), eye))
        .map((track) => [track, after, material]);
    const withModels = tracks.filter((track) => track.kind !== 'missile' && !this.isSpill(track));
    const lasting = withModels.filter(({ survives }) => survives);
    const wanted = [
      ...nearest(lasting, TICKS_AHEAD, this.bright),
      ...nearest(withModels.filter(within), sweep, this.faint),
    ];

    const before = this.shown;
    this.shown = new Map();
    for (const [track, after, material] of wanted.slice(0, MAX_GHOSTS)) {
      const model = this.modelOf(track);
      if (!model) continue;
      const key = `${track.entity} ${material.uuid} ${model.geometry.uuid}`;
      const passes = [material === this.bright ? this.occluded : undefined, this.depth, material];
      const ghost = before.get(key) ?? new Ghost(game, track, model, passes);
      if (!before.delete(key)) this.group.add(ghost.object);
      ghost.show(track, after);
      this.shown.set(key, ghost);
    }
    for (const ghost of before.values()) ghost.dispose();
  }

  clear(): void {
    for (const ghost of this.shown.values()) ghost.dispose();
    this.shown.clear();
  }

  dispose(): void {
    this.clear();
    for (const part of [this.bright, this.faint, this.occluded, this.depth]) part.dispose();
  }

  private modelOf({ model, scale, shape }: PredictedTrack): BuiltModel | undefined {
    return this.models.get(model, scale.y) ?? (shape && this.models.forShape(shape));
  }

  private isSpill(track: PredictedTrack): boolean {
    const geometry = track.shape ? undefined : this.modelOf(track)?.geometry;
    if (geometry && !geometry.boundingBox) geometry.computeBoundingBox();
    const box = geometry?.boundingBox;
    return box ? (box.max.y - box.min.y) * track.scale.y < FLAT : false;
  }
}
