import type { Object3D, Texture } from 'three';
import type { Art } from '../../../content/art/art.ts';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import type { Region } from '../../../space/fields/field.ts';
import { distance, raise, type Vec } from '../../../space/math/vector.ts';
import type { Room } from '../../../space/terrain/room.ts';
import { Interpolator } from '../../animation/interpolator.ts';
import { tickTransitionOf } from '../../animation/tick-transition.ts';
import { flicker } from '../../lighting/flicker.ts';
import { distanceTo } from '../../lighting/reach.ts';
import type { LightingUniforms } from '../../lighting/uniforms.ts';
import { seededRandom } from '../../util/random.ts';
import { isTongueLayer } from '../fire/flame-beds.ts';
import { RegionFlames } from '../fire/region-flames.ts';
import { createParticle, stretchBolt, type Particle } from './particle.ts';
import { ParticlePool } from './pool.ts';
import { cellAreaOf, randomPointOfCell } from './region-emission.ts';
import {
  emissionCentre,
  particleSourcePositions,
  randomEmissionPoint,
  readParticleSources,
  type ParticleSource,
} from './sources.ts';
import { SpriteBatch } from './sprite-batch.ts';

/** The most particles that are in flight, and that stand in place at their emitters. */
export const MAX_FLYING = 1200;
export const MAX_STANDING = 800;
/** The number of emitters that spread over a body and still get all their particles. Any more share that budget. */
const MAX_FULL_EMITTERS = 20;
/** The square metres of pools, clouds and burning surfaces that get all their particles. Any more share that budget. */
const MAX_FULL_AREA = 40;
/** An emitter further than this many metres shows only its standing particles. */
const EMITTING_RANGE = 25;
/** The longest time step in seconds. After a longer frame, particles slow down instead of jumping. */
const LONGEST_STEP = 0.2;
/** Cues that are further apart than this many metres are not joined by a bolt. */
const LONGEST_BOLT = 1.2;

/** Simulates and draws the particles of a game's emitters, overlays and cues, within a fixed budget. */
export class Particles {
  readonly flames: RegionFlames;
  private readonly pool: ParticlePool;
  private readonly sprites: SpriteBatch;
  private readonly random = seededRandom(4);
  private readonly interpolator = new Interpolator();
  private tick = 0;
  /** True during a rewind, when particles are placed by the game's tick and not by frame time. */
  private rewinding = false;
  /** False until a frame has been drawn since the last jump in time. */
  private isContinuous = false;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly art: Pick<Art, 'particles'>,
    private readonly lighting: LightingUniforms,
    noise: Texture,
  ) {
    this.pool = new ParticlePool(MAX_FLYING, (from, to) =>
      game.space.ray(from, to, ({ solid, opaque }) => solid && opaque),
    );
    this.flames = new RegionFlames(lighting, noise);
    this.sprites = new SpriteBatch(MAX_FLYING + MAX_STANDING, lighting, noise);
  }

  get mesh(): Object3D {
    return this.sprites.mesh;
  }

  get count(): number {
    return this.sprites.mesh.geometry.instanceCount;
  }

  afterTick(): void {
    const transition = tickTransitionOf(this.tick, this.game.tick);
    this.rewinding = transition === 'rewound' && (this.rewinding || this.game.tick < this.tick);
    this.tick = this.game.tick;
    this.interpolator.afterTick(particleSourcePositions(this.game));
    if (this.rewinding) this.pool.rewind(this.tick);
    if (transition === 'jumped') this.forget();
    const cues = this.game.record.cues.filter((cue) => cue.kind === 'particles');
    // More particles than this would only evict this tick's own from the pool.
    let remaining = MAX_FLYING;
    cues.forEach(({ asset, entity, at }, index) => {
      const last = index > 0 ? cues[index - 1] : undefined;
      const joined = last?.asset === asset && last.entity === entity && distance(last.at, at) < LONGEST_BOLT;
      for (const layer of this.art.particles.get(asset)?.layers ?? []) {
        for (let made = 0; made < layer.burst && remaining > 0; made++, remaining--) {
          const particle = createParticle(layer, at, this.random);
          // A burst beside a wall must not start beyond it.
          if (layer.bounce !== undefined && !this.game.space.isClear(at, particle.position)) particle.position.copy(at);
          if (joined && layer.sprite === 'bolt') stretchBolt(particle, last.at, at);
          this.pool.add(particle, this.tick);
        }
      }
    });
  }

  update(blend: number, seconds: number, eye: Vec, visible: ReadonlySet<Room>): void {
    // The game was restored without a tick, so the particles in flight belong to another time.
    if (this.game.tick !== this.tick) this.forget();
    this.tick = this.game.tick;
    const step = this.rewinding ? 0 : Math.min(seconds, LONGEST_STEP);
    this.pool.advance(step);
    const standing: Particle[] = [];
    const { rooms } = this.game.space.terrain;
    const inSight = readParticleSources(this.game, this.art).filter(({ body, region }) =>
      rooms.intersecting((region ?? body).bounds).some((room) => visible.has(room)),
    );
    const bodies = inSight.filter(({ region }) => !region);
    // The nearest emitters are served first. In a large fire, each entity gets fewer flames.
    const budgetFraction = Math.min(1, MAX_FULL_EMITTERS / bodies.filter(({ spread }) => spread > 0).length);
    const nearestFirst = (a: ParticleSource, b: ParticleSource): number => distance(a.at, eye) - distance(b.at, eye);
    for (const source of bodies.toSorted(nearestFirst)) {
      const placed = this.interpolator.blend(source, blend);
      const fraction = source.spread > 0 ? budgetFraction : 1;
      this.addStanding(placed, fraction, standing);
      if (distance(placed.at, eye) < EMITTING_RANGE) this.emit(placed, step * fraction);
    }
    const regions = inSight.filter(({ region }) => region);
    const areaFraction = Math.min(1, MAX_FULL_AREA / regions.reduce((sum, { rateScale }) => sum + rateScale, 0));
    for (const source of regions.toSorted(nearestFirst)) {
      if (!source.region) continue;
      this.addStandingOver(source.region, source, areaFraction, standing);
      if (distanceTo(source.region.bounds, eye) < EMITTING_RANGE) this.emit(source, step * areaFraction);
    }
    this.flames.update(regions, this.tick, eye, !this.isContinuous || step === 0);
    this.isContinuous = true;
    this.sprites.show(this.pool.live, standing.toReversed());
  }

  dispose(): void {
    this.sprites.dispose();
    this.flames.dispose();
  }

  private forget(): void {
    this.pool.clear();
    this.isContinuous = false;
  }

  /**
   * Standing particles are rebuilt each frame from the entity's own seed, so they are right after a rewind or a load.
   */
  private addStanding(source: ParticleSource, budgetFraction: number, standing: Particle[]): void {
    const { entity } = source;
    const random = seededRandom(entity);
    const flickerScale = 1 + flicker(entity, this.lighting.time.value) * 0.7 * this.lighting.flicker.value;
    for (const layer of source.layers) {
      for (let made = 0; made < layer.standing * budgetFraction && standing.length < MAX_STANDING; made++) {
        const particle = createParticle(
          layer,
          layer.sprite === 'glow' ? emissionCentre(source) : randomEmissionPoint(source, random),
          random,
        );
        standing.push({
          ...particle,
          age: 0,
          size: particle.size * flickerScale * (layer.sprite === 'glow' ? Math.sqrt(budgetFraction) : 1),
        });
      }
    }
  }

  /** These are seeded by their cells, so that they stay in place as regions grow, split and merge. */
  private addStandingOver(region: Region, { layers, up }: ParticleSource, share: number, standing: Particle[]): void {
    layers.forEach((layer, index) => {
      if (layer.standing === 0 || isTongueLayer(region, layer)) return;
      const mean = layer.standing * cellAreaOf(region) * share;
      for (const shape of region.shapes) {
        const random = seededRandom(shape.cell.x, shape.cell.y, shape.cell.z, index);
        for (let left = mean - random(); left > 0 && standing.length < MAX_STANDING; left--)
          standing.push(createParticle(layer, raise(randomPointOfCell(region, shape, random), up), random));
      }
    });
  }

  private emit(source: ParticleSource, seconds: number): void {
    // Emitters leave a quarter of the pool for cues, which tell the player that something happened.
    if (this.pool.live.length > MAX_FLYING * 0.75) return;
    for (const layer of source.layers) {
      const count = Math.floor(layer.rate * source.rateScale * seconds + this.random());
      for (let made = 0; made < count; made++)
        this.pool.add(createParticle(layer, randomEmissionPoint(source, this.random), this.random), this.tick);
    }
  }
}
