import { Vector3 } from 'three';
import type { ParticleLayer } from '../../../content/art/particles.ts';
import { TICK } from '../../../space/math/time.ts';
import type { Vec } from '../../../space/math/vector.ts';
import { between, type Random } from '../../util/random.ts';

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

function fly(particle: Particle, seconds: number): void {
  const { layer, place, velocity, seed } = particle;
  particle.age += seconds / particle.life;
  if (layer.sprite === 'bolt') return;
  const turn = seed * 40 + particle.age * particle.life * (2 + seed * 4);
  velocity.x += Math.sin(turn) * layer.swirl * seconds;
  velocity.z += Math.cos(turn * 1.3) * layer.swirl * seconds;
  velocity.y -= layer.gravity * seconds;
  const kept = Math.exp(-layer.drag * seconds);
  place.addScaledVector(velocity, layer.drag > 0 ? (1 - kept) / layer.drag : seconds);
  velocity.multiplyScalar(kept);
}

interface Birth {
  readonly particle: Particle;
  readonly tick: number;
  readonly place: Vector3;
  readonly velocity: Vector3;
}

/** How many of the last particles a rewind can bring back. */
const MAX_REMEMBERED = 8000;
/** Drag cannot be run backwards without magnifying every error, so a flight is flown again, in this many steps. */
const REFLIGHT_STEPS = 8;

/** The particles in flight, and the births of those before them. */
export class Pool {
  live: Particle[] = [];
  private births: Birth[] = [];

  constructor(readonly capacity: number) {}

  /** When it is full, the oldest makes way. */
  add(particle: Particle, tick: number): void {
    if (this.live.push(particle) > this.capacity) this.live.shift();
    const birth = { particle, tick, place: particle.place.clone(), velocity: particle.velocity.clone() };
    if (this.births.push(birth) > MAX_REMEMBERED) this.births.splice(0, MAX_REMEMBERED / 8);
  }

  advance(seconds: number): void {
    for (const particle of this.live) fly(particle, seconds);
    this.live = this.live.filter(({ age }) => age < 1);
  }

  /** Puts in flight what was so at an earlier tick. */
  rewind(to: number): void {
    this.births = this.births.filter(({ tick }) => tick < to);
    const flying = this.births.filter(({ particle, tick }) => (to - tick) * TICK < particle.life);
    this.live = flying.slice(-this.capacity).map(({ particle, tick, place, velocity }) => {
      particle.place.copy(place);
      particle.velocity.copy(velocity);
      particle.age = 0;
      for (let step = 0; step < REFLIGHT_STEPS; step++) fly(particle, ((to - tick) * TICK) / REFLIGHT_STEPS);
      return particle;
    });
  }

  clear(): void {
    this.live = [];
    this.births = [];
  }
}
