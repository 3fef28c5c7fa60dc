import { Vector3 } from 'three';
import type { ParticleLayer } from '../../content/art/particles.ts';
import type { Vec } from '../../space/vector.ts';
import { between, type Random } from '../random.ts';

export interface Particle {
  readonly layer: ParticleLayer;
  readonly place: Vector3;
  /** A bolt does not move, and this is the way from one of its ends to the other. */
  readonly velocity: Vector3;
  /** Metres across, at first. */
  readonly size: number;
  /** Seconds. */
  readonly life: number;
  /** From 0 to 1. It tells one particle's shape and eddies from another's. */
  readonly seed: number;
  /** The share of its life that has gone. */
  age: number;
}

export function createParticle(layer: ParticleLayer, at: Vec, random: Random): Particle {
  const varied = (mean: number): number => mean * between(random, 1 - layer.vary, 1 + layer.vary);
  const anyWay = (): Vector3 =>
    new Vector3().setFromSphericalCoords(1, Math.acos(between(random, -1, 1)), random() * 2 * Math.PI);
  const place = anyWay().multiplyScalar(layer.scatter * Math.sqrt(random()));
  // Flames stand on one level, as on a bed of logs.
  if (layer.sprite === 'flame') place.y = 0;
  place.add(at).y += layer.up;
  const velocity = anyWay().multiplyScalar(varied(layer.speed));
  velocity.y += varied(layer.rise);
  if (layer.sprite === 'bolt') velocity.copy(anyWay()).multiplyScalar(varied(layer.size * layer.tall));
  return { layer, place, velocity, size: varied(layer.size), life: varied(layer.life), seed: random(), age: 0 };
}

/** Lays a bolt between two points. */
export function stretch({ layer, place, velocity }: Particle, from: Vec, to: Vec): void {
  velocity.copy(to).sub(from);
  place.copy(from).addScaledVector(velocity, 0.5).y += layer.up;
}

/** The particles in flight. */
export class Pool {
  live: Particle[] = [];

  constructor(readonly capacity: number) {}

  /** When it is full, the oldest makes way. */
  add(particle: Particle): void {
    if (this.live.push(particle) > this.capacity) this.live.shift();
  }

  advance(seconds: number): void {
    for (const particle of this.live) {
      const { layer, place, velocity, seed } = particle;
      particle.age += seconds / particle.life;
      if (layer.sprite === 'bolt') continue;
      const turn = seed * 40 + particle.age * particle.life * (2 + seed * 4);
      velocity.x += Math.sin(turn) * layer.swirl * seconds;
      velocity.z += Math.cos(turn * 1.3) * layer.swirl * seconds;
      velocity.y -= layer.gravity * seconds;
      place.addScaledVector(velocity.multiplyScalar(Math.exp(-layer.drag * seconds)), seconds);
    }
    this.live = this.live.filter(({ age }) => age < 1);
  }
}
