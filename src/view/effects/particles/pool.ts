import type { Vector3 } from 'three';
import { TICK } from '../../../space/math/time.ts';
import { integrate, type Particle } from './particle.ts';
import { Trajectory, type Collider } from './trajectory.ts';

interface Spawn {
  readonly particle: Particle;
  readonly tick: number;
  readonly place: Vector3;
  readonly velocity: Vector3;
  readonly age: number;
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

  private readonly trajectories = new WeakMap<Particle, Trajectory>();

  constructor(
    readonly capacity: number,
    private readonly collider: Collider,
  ) {}

  /** Adds a particle. If the pool is full, the oldest is evicted. */
  add(particle: Particle, tick: number): void {
    if (this.live.push(particle) > this.capacity) this.live.shift();
    const { layer, position, velocity, age } = particle;
    if (layer.bounce !== undefined)
      this.trajectories.set(particle, new Trajectory(particle, layer.bounce, this.collider));
    const spawn = { particle, tick, place: position.clone(), velocity: velocity.clone(), age };
    if (this.spawns.push(spawn) > MAX_REMEMBERED) this.spawns.splice(0, MAX_REMEMBERED / 8);
  }

  advance(seconds: number): void {
    for (const particle of this.live) this.move(particle, seconds);
    this.live = this.live.filter(({ age }) => age < 1);
  }

  /** Restores the particles that were in flight at an earlier tick. */
  rewind(to: number): void {
    this.spawns = this.spawns.filter(({ tick }) => tick < to);
    const flying = this.spawns.filter(({ particle, tick, age }) => (to - tick) * TICK < particle.life * (1 - age));
    this.live = flying.slice(-this.capacity).map(({ particle, tick, place, velocity, age }) => {
      particle.position.copy(place);
      particle.velocity.copy(velocity);
      particle.age = age;
      particle.tumble = 0;
      for (let step = 0; step < RESIMULATION_STEPS; step++)
        this.move(particle, ((to - tick) * TICK) / RESIMULATION_STEPS);
      return particle;
    });
  }

  clear(): void {
    this.live = [];
    this.spawns = [];
  }

  private move(particle: Particle, seconds: number): void {
    const trajectory = this.trajectories.get(particle);
    if (trajectory) trajectory.advance(particle, seconds);
    else integrate(particle, seconds);
  }
}
