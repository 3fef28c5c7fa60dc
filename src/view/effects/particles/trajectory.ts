import { MathUtils, Vector3 } from 'three';
import type { Vec } from '../../../space/math/vector.ts';
import { integrate, type Particle } from './particle.ts';

/** Returns the first surface between two points. */
export type Collider = (from: Vec, to: Vec) => { readonly point: Vec; readonly normal: Vec } | undefined;

/** The time step in seconds. */
const STEP = 1 / 30;
/** The metres that a particle keeps from a surface. */
const CLEARANCE = 0.015;
/** The fraction of its speed along a surface that a falling particle keeps when it hits. */
const SLIDE = 0.6;
/** A particle that leaves a floor more slowly than this, in m/s, comes to rest. */
const REST_SPEED = 0.6;
/** The steps in which a splinter that has come to rest falls flat. */
const SETTLING_STEPS = 4;

type Sample = Pick<Particle, 'position' | 'velocity' | 'tumble'>;

/**
 * The path of a particle that bounces. It is found in fixed steps as it is needed, and kept, so that a rewind retraces it
 * exactly and casts no rays.
 */
export class Trajectory {
  private readonly samples: Sample[] = [];
  private readonly head: Particle;
  private restingSteps = 0;

  constructor(
    particle: Particle,
    private readonly bounce: number,
    private readonly collider: Collider,
  ) {
    this.head = { ...particle, position: particle.position.clone(), velocity: particle.velocity.clone(), age: 0 };
    this.record();
  }

  /** Ages a particle, and puts it where it then is on the path. */
  advance(particle: Particle, seconds: number): void {
    const { samples } = this;
    particle.age += seconds / particle.life;
    const steps = (MathUtils.clamp(particle.age, 0, 1) * particle.life) / STEP;
    while (samples.length < steps + 2 && this.restingSteps < SETTLING_STEPS) this.extend();
    const [before, after] = [0, 1].map((ahead) => samples[Math.min(Math.floor(steps) + ahead, samples.length - 1)]);
    particle.position.lerpVectors(before.position, after.position, steps % 1);
    particle.velocity.copy(before.velocity);
    particle.tumble = MathUtils.lerp(before.tumble, after.tumble, steps % 1);
  }

  private extend(): void {
    const { head } = this;
    if (this.restingSteps === 0) this.fly();
    else {
      const flat = Math.round(head.tumble / Math.PI) * Math.PI;
      head.tumble += (flat - head.tumble) / (SETTLING_STEPS - this.restingSteps++);
    }
    this.record();
  }

  private fly(): void {
    const { position, velocity, layer } = this.head;
    const from = position.clone();
    integrate(this.head, STEP);
    const hit = this.collider(from, position);
    if (!hit) return;
    const normal = new Vector3().copy(hit.normal);
    // It backs off along its own path, which is known to be clear even in a corner.
    const back = from.sub(hit.point);
    position.copy(hit.point).add(back.clampLength(0, CLEARANCE / Math.max(0.1, back.clone().normalize().dot(normal))));
    const into = Math.min(0, velocity.dot(normal));
    const falls = layer.gravity > 0;
    velocity.addScaledVector(normal, -into).multiplyScalar(falls ? SLIDE : 1);
    velocity.addScaledVector(normal, -into * this.bounce);
    if (falls && normal.y > 0.7 && velocity.length() < REST_SPEED) this.restingSteps = 1;
  }

  private record(): void {
    const { position, velocity, tumble } = this.head;
    this.samples.push({ position: position.clone(), velocity: velocity.clone(), tumble });
  }
}
