import { Vector3 } from 'three';
import type { ParticleLayer } from '../../../content/art/particles.ts';
import { TICK } from '../../../space/math/time.ts';
import type { Vec } from '../../../space/math/vector.ts';
import { randomBetween, type VisualRandom } from '../../util/random.ts';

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
  /** The fraction of its lifetime that has passed. */
  age: number;
}

export function createParticle(layer: ParticleLayer, at: Vec, random: VisualRandom): Particle {
  const varied = (mean: number): number => mean * randomBetween(random, 1 - layer.vary, 1 + layer.vary);
  const randomDirection = (): Vector3 =>
    new Vector3().setFromSphericalCoords(1, Math.acos(randomBetween(random, -1, 1)), random() * 2 * Math.PI);
  const place = randomDirection().multiplyScalar(layer.scatter * Math.sqrt(random()));
  // Flames all start at one height, as on a bed of logs.
  if (layer.sprite === 'flame') place.y = 0;
  place.add(at).y += layer.up;
  const velocity = randomDirection().multiplyScalar(varied(layer.speed));
  velocity.y += varied(layer.rise);
  if (layer.sprite === 'bolt') velocity.copy(randomDirection()).multiplyScalar(varied(layer.size * layer.tall));
  return {
    layer,
    position: place,
    velocity,
    size: varied(layer.size),
    life: varied(layer.life),
    seed: random(),
    age: 0,
  };
}

/** Stretches a bolt between two points. */
export function stretchBolt({ layer, position, velocity }: Particle, from: Vec, to: Vec): void {
  velocity.copy(to).sub(from);
  position.copy(from).addScaledVector(velocity, 0.5).y += layer.up;
}

function integrate(particle: Particle, seconds: number): void {
  const { layer, position, velocity, seed } = particle;
  particle.age += seconds / particle.life;
  if (layer.sprite === 'bolt') return;
  const turn = seed * 40 + particle.age * particle.life * (2 + seed * 4);
  velocity.x += Math.sin(turn) * layer.swirl * seconds;
  velocity.z += Math.cos(turn * 1.3) * layer.swirl * seconds;
  velocity.y -= layer.gravity * seconds;
  const dragFactor = Math.exp(-layer.drag * seconds);
  position.addScaledVector(velocity, layer.drag > 0 ? (1 - dragFactor) / layer.drag : seconds);
  velocity.multiplyScalar(dragFactor);
}

interface Spawn {
  readonly particle: Particle;
  readonly tick: number;
  readonly place: Vector3;
  readonly velocity: Vector3;
}

/** The most spawns that are remembered, so that a rewind can bring their particles back. */
const MAX_REMEMBERED = 8000;
/**
 * Integrating drag backwards would magnify every error, so a rewind simulates each particle again from its spawn, in
 * this many steps.
 */
const RESIMULATION_STEPS = 8;

/** Holds the particles in flight, and a history of spawns for rewinding. */
export class ParticlePool {
  live: Particle[] = [];
  private spawns: Spawn[] = [];

  constructor(readonly capacity: number) {}

  /** Adds a particle. If the pool is full, the oldest is evicted. */
  add(particle: Particle, tick: number): void {
    if (this.live.push(particle) > this.capacity) this.live.shift();
    const spawn = { particle, tick, place: particle.position.clone(), velocity: particle.velocity.clone() };
    if (this.spawns.push(spawn) > MAX_REMEMBERED) this.spawns.splice(0, MAX_REMEMBERED / 8);
  }

  advance(seconds: number): void {
    for (const particle of this.live) integrate(particle, seconds);
    this.live = this.live.filter(({ age }) => age < 1);
  }

  /** Restores the particles that were in flight at an earlier tick. */
  rewind(to: number): void {
    this.spawns = this.spawns.filter(({ tick }) => tick < to);
    const flying = this.spawns.filter(({ particle, tick }) => (to - tick) * TICK < particle.life);
    this.live = flying.slice(-this.capacity).map(({ particle, tick, place, velocity }) => {
      particle.position.copy(place);
      particle.velocity.copy(velocity);
      particle.age = 0;
      for (let step = 0; step < RESIMULATION_STEPS; step++)
        integrate(particle, ((to - tick) * TICK) / RESIMULATION_STEPS);
      return particle;
    });
  }

  clear(): void {
    this.live = [];
    this.spawns = [];
  }
}
