import type { Object3D, Texture } from 'three';
import type { Art } from '../../content/art/art.ts';
import type { ParticleLayer } from '../../content/art/particles.ts';
import type { Entity } from '../../ecs/index.ts';
import type { Observed } from '../../game/observed.ts';
import { Emitter } from '../../game/presence/properties.ts';
import type { Body } from '../../space/body.ts';
import { rotate } from '../../space/quaternion.ts';
import type { Room } from '../../space/rooms.ts';
import { add, distance, multiply, raise, scale, vec, type Vec } from '../../space/vector.ts';
import { flicker } from '../lighting/flicker.ts';
import type { LightingUniforms } from '../lighting/uniforms.ts';
import { between, seededRandom, type Random } from '../random.ts';
import { Trail } from '../trail.ts';
import { Pool, createParticle, type Particle } from './pool.ts';
import { Sprites } from './sprites.ts';

export const MOST_FLYING = 1200;
export const MOST_STANDING = 800;
/** How many emitters that spread over a body get all their particles. */
const FULL_FIRES = 20;
/** Metres. Further emitters show only what stands in place. */
const EMITTING_RANGE = 25;
/** Seconds. After a long frame, particles slow down rather than leap. */
const LONGEST_STEP = 0.2;

interface Source {
  readonly entity: Entity;
  readonly body: Body;
  readonly layers: readonly ParticleLayer[];
  readonly at: Vec;
  readonly spread: number;
}

/** The particles of a game's emitters and cues, within a fixed budget. */
export class Particles {
  private readonly pool = new Pool(MOST_FLYING);
  private readonly sprites: Sprites;
  private readonly random = seededRandom(4);
  private readonly trail = new Trail();

  constructor(
    private readonly game: Observed,
    private readonly art: Pick<Art, 'particles'>,
    private readonly lighting: LightingUniforms,
    noise: Texture,
  ) {
    this.sprites = new Sprites(MOST_FLYING + MOST_STANDING, lighting, noise);
  }

  get mesh(): Object3D {
    return this.sprites.mesh;
  }

  get count(): number {
    return this.sprites.mesh.geometry.instanceCount;
  }

  afterTick(): void {
    this.trail.afterTick(this.readSources());
    for (const cue of this.game.record.cues) {
      if (cue.kind !== 'particles') continue;
      for (const layer of this.art.particles.get(cue.asset)?.layers ?? []) {
        for (let made = 0; made < layer.burst; made++) this.pool.add(createParticle(layer, cue.at, this.random));
      }
    }
  }

  update(blend: number, seconds: number, eye: Vec, visible: ReadonlySet<Room>): void {
    const step = Math.min(seconds, LONGEST_STEP);
    this.pool.advance(step);
    const standing: Particle[] = [];
    const { rooms } = this.game.space.terrain;
    const inSight = this.readSources().filter(({ body }) =>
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
    const swell = 1 + flicker(entity, this.lighting.time.value) * 0.7;
    for (const layer of source.layers) {
      for (let made = 0; made < layer.standing * thrift && standing.length < MOST_STANDING; made++) {
        const particle = createParticle(layer, layer.sprite === 'glow' ? source.at : pointOn(source, random), random);
        standing.push({ ...particle, size: particle.size * swell * (layer.sprite === 'glow' ? Math.sqrt(thrift) : 1) });
      }
    }
  }

  private emit(source: Source, seconds: number): void {
    // Emitters leave room for cues, which tell the player that something happened.
    if (this.pool.live.length > MOST_FLYING * 0.75) return;
    for (const layer of source.layers) {
      const count = Math.floor(layer.rate * seconds + this.random());
      for (let made = 0; made < count; made++)
        this.pool.add(createParticle(layer, pointOn(source, this.random), this.random));
    }
  }

  private readSources(): Source[] {
    const { world, space } = this.game;
    return world.all(Emitter).flatMap((entity) => {
      const body = world.get(entity, Emitter.on) ? space.bodies.of(entity) : undefined;
      if (!body) return [];
      const { particles, up, spread } = world.read(entity, Emitter);
      return [
        { entity, body, layers: this.art.particles.get(particles)?.layers ?? [], at: raise(body.middle, up), spread },
      ];
    });
  }
}

/** On the top or a side of the body, shrunk by the spread. Inside it, particles would not be seen. */
function pointOn({ body: { hull }, at, spread }: Source, random: Random): Vec {
  if (!hull || spread === 0) return at;
  const { x, y, z } = hull.half;
  const [a, b, side] = [between(random, -0.9, 0.9), between(random, -0.9, 0.9), random() < 0.5 ? -1 : 1];
  const lot = random() * (x * z + x * y + y * z);
  const unit = lot < x * z ? vec(a, 1, b) : lot < x * z + x * y ? vec(a, b, side) : vec(side, b, a);
  return add(at, rotate(hull.rotation, scale(multiply(unit, hull.half), spread)));
}
