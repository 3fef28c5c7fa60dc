import type { Object3D, Texture } from 'three';
import type { Art } from '../../../content/art/art.ts';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { distance, type Vec } from '../../../space/math/vector.ts';
import type { Room } from '../../../space/terrain/rooms.ts';
import { Interpolator } from '../../animation/interpolator.ts';
import { tickTransitionOf } from '../../animation/tick-transition.ts';
import { flicker } from '../../lighting/flicker.ts';
import type { LightingUniforms } from '../../lighting/uniforms.ts';
import { seededRandom } from '../../util/random.ts';
import { Pool, createParticle, stretch, type Particle } from './pool.ts';
import { heartOf, pointOn, readSources, sourcePlaces, type Source } from './sources.ts';
import { Sprites } from './sprites.ts';

export const MAX_FLYING = 1200;
export const MAX_STANDING = 800;
/** How many emitters that spread over a body get all their particles. */
const FULL_FIRES = 20;
/** Metres. Further emitters show only what stands in place. */
const EMITTING_RANGE = 25;
/** Seconds. After a long frame, particles slow down rather than leap. */
const LONGEST_STEP = 0.2;
/** Metres. Cues that are further apart than this are not joined by a bolt. */
const LONGEST_BOLT = 1.2;

/** The particles of a game's emitters, overlays and cues, within a fixed budget. */
export class Particles {
  private readonly pool = new Pool(MAX_FLYING);
  private readonly sprites: Sprites;
  private readonly random = seededRandom(4);
  private readonly trail = new Interpolator();
  private tick = 0;
  /** The last tick was reached backwards, so the pool is placed by the game's time and not the display's. */
  private rewinding = false;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly art: Pick<Art, 'particles'>,
    private readonly lighting: LightingUniforms,
    noise: Texture,
  ) {
    this.sprites = new Sprites(MAX_FLYING + MAX_STANDING, lighting, noise);
  }

  get mesh(): Object3D {
    return this.sprites.mesh;
  }

  get count(): number {
    return this.sprites.mesh.geometry.instanceCount;
  }

  afterTick(): void {
    const passage = tickTransitionOf(this.tick, this.game.tick);
    this.rewinding = passage === 'rewound' && (this.rewinding || this.game.tick < this.tick);
    this.tick = this.game.tick;
    this.trail.afterTick(sourcePlaces(this.game));
    if (this.rewinding) this.pool.rewind(this.tick);
    if (passage === 'leapt') this.pool.clear();
    const cues = this.game.record.cues.filter((cue) => cue.kind === 'particles');
    // Any more would only push this tick's own out of the pool.
    let room = MAX_FLYING;
    cues.forEach(({ asset, entity, at }, index) => {
      const last = index > 0 ? cues[index - 1] : undefined;
      const joined = last?.asset === asset && last.entity === entity && distance(last.at, at) < LONGEST_BOLT;
      for (const layer of this.art.particles.get(asset)?.layers ?? []) {
        for (let made = 0; made < layer.burst && room > 0; made++, room--) {
          const particle = createParticle(layer, at, this.random);
          if (joined && layer.sprite === 'bolt') stretch(particle, last.at, at);
          this.pool.add(particle, this.tick);
        }
      }
    });
  }

  update(blend: number, seconds: number, eye: Vec, visible: ReadonlySet<Room>): void {
    // The game has been restored with no tick, and what is in flight belongs to another time.
    if (this.game.tick !== this.tick) this.pool.clear();
    this.tick = this.game.tick;
    const step = this.rewinding ? 0 : Math.min(seconds, LONGEST_STEP);
    this.pool.advance(step);
    const standing: Particle[] = [];
    const { rooms } = this.game.space.terrain;
    const inSight = readSources(this.game, this.art).filter(({ body }) =>
      rooms.meeting(body.bounds).some((room) => visible.has(room)),
    );
    // The nearest are served first. A great fire shares the budget, with fewer flames to each thing.
    const thrift = Math.min(1, FULL_FIRES / inSight.filter(({ spread }) => spread > 0).length);
    for (const source of inSight.toSorted((a, b) => distance(a.at, eye) - distance(b.at, eye))) {
      const placed = this.trail.blend(source, blend);
      const share = source.spread > 0 ? thrift : 1;
      this.stand(placed, share, standing);
      if (distance(placed.at, eye) < EMITTING_RANGE) this.emit(placed, step * share);
    }
    this.sprites.show(this.pool.live, standing.toReversed());
  }

  dispose(): void {
    this.sprites.dispose();
  }

  /** What stands is made afresh each frame from the entity's own seed, so it follows a rewind or a load. */
  private stand(source: Source, thrift: number, standing: Particle[]): void {
    const { entity } = source;
    const random = seededRandom(entity);
    const swell = 1 + flicker(entity, this.lighting.time.value) * 0.7 * this.lighting.flicker.value;
    for (const layer of source.layers) {
      for (let made = 0; made < layer.standing * thrift && standing.length < MAX_STANDING; made++) {
        const particle = createParticle(
          layer,
          layer.sprite === 'glow' ? heartOf(source) : pointOn(source, random),
          random,
        );
        standing.push({ ...particle, size: particle.size * swell * (layer.sprite === 'glow' ? Math.sqrt(thrift) : 1) });
      }
    }
  }

  private emit(source: Source, seconds: number): void {
    // Emitters leave room for cues, which tell the player that something happened.
    if (this.pool.live.length > MAX_FLYING * 0.75) return;
    for (const layer of source.layers) {
      const count = Math.floor(layer.rate * source.plenty * seconds + this.random());
      for (let made = 0; made < count; made++)
        this.pool.add(createParticle(layer, pointOn(source, this.random), this.random), this.tick);
    }
  }
}
