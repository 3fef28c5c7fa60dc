import { FrontSide, GreaterDepth, Group, LessEqualDepth, type Material, type ShaderMaterial } from 'three';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { TICKS_AHEAD, type Track } from '../../game/prediction/prediction.ts';
import { boxAround } from '../../space/math/box.ts';
import { distance, vec, type Vec } from '../../space/math/vector.ts';
import type { PortalVisibility } from '../culling/portal-visibility.ts';
import type { Blueprint, Blueprints } from '../entities/blueprints.ts';
import { Ghost } from './ghost.ts';
import { INKS, glowing, type GlassUniforms } from './glow.ts';

/** Each is up to three draw calls. */
const MAX_PHANTOMS = 12;
/** Metres. A thing that is made, and is lower than this, is a spill: a sign shows it. */
const FLAT = 0.15;
/** Metres round its origin within which a phantom is taken to lie. */
const ROOM = vec(1.5, 2.5, 1.5);

/** Metres. One that ends nearer than this shows dimly through what hides it, as a door that opens away must. */
const THROUGH = 8;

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
  vec3 ink = vec3(${INKS.ghost.join()});
  vec3 light = ink * ink * (0.2 + 0.36 * form) + mix(ink, vec3(1.0), rim) * rim * 0.85;
  float away = length(vToEye);
  // One that walks into the eye would fill the picture.
  gl_FragColor = vec4(light * ripple, 0.45) * strength * raised * smoothstep(0.4, 1.2, away) * (1.0 - smoothstep(0.75, 1.0, away / reach));
}`;

/** A bright phantom where each thing will end, and a faint one that goes the way there, over and over. */
export class Ghosts {
  readonly group = new Group();
  readonly bright: ShaderMaterial;
  private readonly faint: Material;
  private readonly veiled: Material;
  /** Drawn first, so that only a phantom's nearest surface shines. */
  private readonly depth: Material;
  private shown = new Map<string, Ghost>();

  constructor(
    private readonly blueprints: Blueprints,
    private readonly uniforms: GlassUniforms,
  ) {
    const coat = (strength: number, hidden = false): ShaderMaterial =>
      glowing(
        { ...uniforms, strength: { value: strength }, reach: { value: hidden ? THROUGH : 1000 } },
        {
          name: 'glass phantoms',
          vertexShader: VERTEX,
          fragmentShader: FRAGMENT,
          side: FrontSide,
          // One that has not yet left the real thing must not flicker through it.
          polygonOffset: true,
          polygonOffsetUnits: -4,
          depthFunc: hidden ? GreaterDepth : LessEqualDepth,
          colorWrite: strength > 0,
          depthWrite: strength === 0,
        },
      );
    [this.bright, this.faint, this.veiled, this.depth] = [coat(1), coat(0.4), coat(0.4, true), coat(0)];
  }

  update(game: ReadonlyGame, tracks: readonly Track[], eye: Vec, sight: PortalVisibility | undefined): void {
    const sweep = this.uniforms.sweep.value * TICKS_AHEAD;
    const placeOf = ({ stations }: Track, after: number): Vec =>
      (stations.findLast((station) => station.after <= after) ?? stations[0]).origin;
    const within = ({ stations }: Track): boolean =>
      sweep > stations[0].after && stations.some(({ after }) => after > sweep);
    const shows = (place: Vec, coat: Material): boolean =>
      (coat === this.bright && distance(place, eye) < THROUGH) || (sight?.shows(boxAround(place, ROOM)) ?? true);
    const nearest = (some: readonly Track[], after: number, coat: Material): [Track, number, Material][] =>
      some
        .filter((track) => shows(placeOf(track, after), coat))
        .toSorted((a, b) => distance(placeOf(a, after), eye) - distance(placeOf(b, after), eye))
        .map((track) => [track, after, coat]);
    const bodily = tracks.filter((track) => track.kind !== 'missile' && !this.isSpill(track));
    const lasting = bodily.filter(({ lasts }) => lasts);
    const wanted = [
      ...nearest(lasting, TICKS_AHEAD, this.bright),
      ...nearest(bodily.filter(within), sweep, this.faint),
    ];

    const before = this.shown;
    this.shown = new Map();
    for (const [track, after, coat] of wanted.slice(0, MAX_PHANTOMS)) {
      const blueprint = this.blueprintOf(track);
      if (!blueprint) continue;
      const key = `${track.entity} ${coat.uuid} ${blueprint.geometry.uuid}`;
      const coats = [coat === this.bright ? this.veiled : undefined, this.depth, coat];
      const phantom = before.get(key) ?? new Ghost(game, track, blueprint, coats);
      if (!before.delete(key)) this.group.add(phantom.object);
      phantom.show(track, after);
      this.shown.set(key, phantom);
    }
    for (const phantom of before.values()) phantom.dispose();
  }

  clear(): void {
    for (const phantom of this.shown.values()) phantom.dispose();
    this.shown.clear();
  }

  dispose(): void {
    this.clear();
    for (const part of [this.bright, this.faint, this.veiled, this.depth]) part.dispose();
  }

  private blueprintOf({ model, scale, shape }: Track): Blueprint | undefined {
    return this.blueprints.of(model, scale.y) ?? (shape && this.blueprints.plain(shape));
  }

  private isSpill(track: Track): boolean {
    const geometry = track.shape ? undefined : this.blueprintOf(track)?.geometry;
    if (geometry && !geometry.boundingBox) geometry.computeBoundingBox();
    const box = geometry?.boundingBox;
    return box ? (box.max.y - box.min.y) * track.scale.y < FLAT : false;
  }
}
