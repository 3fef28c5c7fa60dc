import {
  Color,
  CustomBlending,
  DoubleSide,
  Mesh,
  OneFactor,
  OneMinusSrcColorFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  type Texture,
} from 'three';
import type { ParticleLayer } from '../../../content/art/particles.ts';
import type { Entity } from '../../../ecs/index.ts';
import type { Region } from '../../../space/fields/field.ts';
import { ZERO, distance, type Vec } from '../../../space/math/vector.ts';
import type { LightingUniforms } from '../../lighting/uniforms.ts';
import { QuadBatch } from '../../renderer/quad-batch.ts';
import type { Quad } from '../../renderer/quads.ts';
import { regionAreaOf } from '../particles/region-emission.ts';
import type { ParticleSource } from '../particles/sources.ts';
import { flameBedsOf, isTongueLayer } from './flame-beds.ts';
import { FLAME_FRAGMENT, FLAME_VERTEX } from './flame-shader.ts';
import { MAX_TONGUES, placeTongues, type Tongue } from './tongues.ts';

const ATTRIBUTES = ['rootAndWidth', 'axisAndLength', 'normalAndBirth', 'coreAndSeed', 'edgeAndOpacity'];
/** The tongues are placed again at most once in this many seconds while a fire changes, or when the eye has moved this many metres. */
const REFRESH_SECONDS = 0.15;
const REFRESH_METRES = 0.5;
/** Flames are drawn after water, and before the sparks and smoke that rise from them. */
const RENDER_ORDERS = { dimming: -0.6, shining: -0.5 };
/** The time of birth of a tongue that was alight before it was first seen. */
const LONG_AGO = -1e6;
/** The most square metres of a fire that is taken to have just caught, when it is first seen. */
const MAX_NEW_AREA = 1.5;

interface Fire {
  readonly entity: Entity;
  readonly region: Region;
  readonly layers: readonly ParticleLayer[];
}

function createPass(lighting: LightingUniforms, noise: Texture, dims: boolean): ShaderMaterial {
  return new ShaderMaterial({
    name: 'flames',
    vertexShader: FLAME_VERTEX,
    fragmentShader: FLAME_FRAGMENT,
    uniforms: { ...lighting, noise: { value: noise }, dims: { value: dims } },
    transparent: true,
    depthWrite: false,
    side: DoubleSide,
    forceSinglePass: true,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: dims ? OneMinusSrcAlphaFactor : OneMinusSrcColorFactor,
  });
}

/** Draws the flames of all burning pools and surfaces in two calls. */
export class RegionFlames extends QuadBatch {
  private readonly shining: Quad;
  private fires: readonly Fire[] = [];
  /** When each cell was first seen alight, by the shaders' clock. */
  private births = new Map<number, number>();
  private placed = { time: 0, tick: 0, eye: ZERO };
  private readonly colours = new Map<ParticleLayer, readonly Color[]>();

  constructor(
    private readonly lighting: LightingUniforms,
    noise: Texture,
  ) {
    super(ATTRIBUTES, MAX_TONGUES, createPass(lighting, noise, true), RENDER_ORDERS.dimming);
    this.shining = new Mesh(this.mesh.geometry, createPass(lighting, noise, false));
    this.mesh.add(Object.assign(this.shining, { frustumCulled: false, renderOrder: RENDER_ORDERS.shining }));
  }

  override dispose(): void {
    super.dispose();
    this.shining.material.dispose();
  }

  /**
   * @param sources The sources that are in sight.
   * @param snaps The game is not playing forwards, so flames appear at once and at their full size.
   */
  update(sources: readonly ParticleSource[], tick: number, eye: Vec, snaps: boolean): void {
    const fires = sources.flatMap(({ entity, region, layers }) => {
      const flames = region ? layers.filter((layer) => isTongueLayer(region, layer)) : [];
      return region && flames.length > 0 ? { entity, region, layers: flames } : [];
    });
    if (fires.length + this.fires.length === 0) return;
    const time = this.lighting.time.value;
    const isNew = ({ region, layers }: Fire, index: number): boolean =>
      region !== this.fires[index].region || layers[0] !== this.fires[index].layers[0];
    const isDue = snaps || Math.abs(time - this.placed.time) >= REFRESH_SECONDS;
    const hasChanged =
      fires.length !== this.fires.length || (isDue && (tick !== this.placed.tick || fires.some(isNew)));
    if (!hasChanged && distance(eye, this.placed.eye) < REFRESH_METRES) return;
    const known = new Set(this.fires.map(({ entity }) => entity));
    const births = new Map<number, number>();
    const beds = fires.flatMap(({ entity, region, layers }) => {
      // A large fire that comes into sight has not just caught.
      const birth = snaps || (!known.has(entity) && regionAreaOf(region) > MAX_NEW_AREA) ? LONG_AGO : time;
      const own = flameBedsOf(region, layers, tick);
      for (const { key } of own) births.set(key, this.births.get(key) ?? birth);
      return own;
    });
    this.births = births;
    this.fires = fires;
    this.placed = { time, tick, eye: { x: eye.x, y: eye.y, z: eye.z } };
    this.fill(placeTongues(beds, eye).map((tongue) => this.rowOf(tongue)));
  }

  private rowOf({ bed: { key, normal }, layer, root, axis, width, length, seed }: Tongue): number[] {
    const colours =
      this.colours.get(layer) ??
      [layer.colour, layer.fade ?? layer.colour].map((colour) => new Color(colour).multiplyScalar(layer.shine || 1));
    this.colours.set(layer, colours);
    const [core, edge] = colours;
    // prettier-ignore
    return [
      root.x, root.y, root.z, width,
      axis.x, axis.y, axis.z, length,
      normal.x, normal.y, normal.z, this.births.get(key) ?? LONG_AGO,
      core.r, core.g, core.b, seed,
      edge.r, edge.g, edge.b, layer.opacity,
    ];
  }
}
