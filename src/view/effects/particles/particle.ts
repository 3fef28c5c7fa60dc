import { Vector3 } from 'three';
import type { ParticleLayer } from '../../../content/art/particles.ts';
import type { Vec } from '../../../space/math/vector.ts';
import { randomBetween, type VisualRandom } from '../../util/random.ts';

/** How fast a splinter turns, in radians for each metre that it flies, and at most in a second. */
const TUMBLE_PER_METRE = 3.5;
const MAX_TUMBLE_RATE = 16;

export interface Particle {
  readonly layer: ParticleLayer;
  readonly position: Vector3;
  /** A bolt does not move. For a bolt, this is the vector from one end to the other. */
  readonly velocity: Vector3;
  /** The initial width in metres. */
  readonly size: number;
  /** The lifetime in seconds. */
  readonly life: number;
  /** A random number from 0 to 1 that varies the particle's shape and swirl. */
  readonly seed: number;
  /** The fraction of its lifetime that has passed. It is below 0 during its `delay`. */
  age: number;
  /** The radians by which a splinter has turned end over end. */
  tumble: number;
}

export function createParticle(layer: ParticleLayer, at: Vec, random: VisualRandom): Particle {
  const varied = (mean: number): number => mean * randomBetween(random, 1 - layer.vary, 1 + layer.vary);
  const randomDirection = (): Vector3 =>
    new Vector3().setFromSphericalCoords(1, Math.acos(randomBetween(random, -1, 1)), random() * 2 * Math.PI);
  const place = randomDirection().multiplyScalar(layer.scatter * Math.sqrt(random()));
  // Flames all start at one height, as on a bed of logs.
  if (layer.sprite === 'flame') place.y = 0;
  place.add(at).y += layer.up;
  const velocity = randomDirection();
  if (layer.flat) velocity.setY(0).normalize();
  velocity.multiplyScalar(varied(layer.speed));
  velocity.y += varied(layer.rise);
  if (layer.sprite === 'bolt') velocity.copy(randomDirection()).multiplyScalar(varied(layer.size * layer.tall));
  const life = varied(layer.life);
  return {
    layer,
    position: place,
    velocity,
    size: varied(layer.size),
    life,
    seed: random(),
    age: -varied(layer.delay) / life,
    tumble: 0,
  };
}

/** Stretches a bolt between two points. */
export function stretchBolt({ layer, position, velocity }: Particle, from: Vec, to: Vec): void {
  velocity.copy(to).sub(from);
  position.copy(from).addScaledVector(velocity, 0.5).y += layer.up;
}

export function integrate(particle: Particle, elapsed: number): void {
  const { layer, position, velocity, seed } = particle;
  particle.age += elapsed / particle.life;
  const seconds = Math.min(elapsed, particle.age * particle.life);
  if (layer.sprite === 'bolt' || seconds <= 0) return;
  particle.tumble += (seed < 0.5 ? -1 : 1) * Math.min(TUMBLE_PER_METRE * velocity.length(), MAX_TUMBLE_RATE) * seconds;
  const turn = seed * 40 + particle.age * particle.life * (2 + seed * 4);
  velocity.x += Math.sin(turn) * layer.swirl * seconds;
  velocity.z += Math.cos(turn * 1.3) * layer.swirl * seconds;
  velocity.y -= layer.gravity * seconds;
  const dragFactor = Math.exp(-layer.drag * seconds);
  position.addScaledVector(velocity, layer.drag > 0 ? (1 - dragFactor) / layer.drag : seconds);
  velocity.multiplyScalar(dragFactor);
}
