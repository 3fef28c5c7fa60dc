import { DataTexture, FloatType, RGBAFormat } from 'three';
import type { Entity } from '../../../ecs/index.ts';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { Liquid, Pooled } from '../../../space/fields/properties.ts';
import { expandBox, type Box } from '../../../space/math/box.ts';
import { TICK } from '../../../space/math/time.ts';
import { distance, vec, type Vec } from '../../../space/math/vector.ts';
import { Gait } from '../../../game/core/character.ts';
import { Physics } from '../../../space/physics/properties.ts';

export const MAX_RINGS = 24;
/** How long a ring spreads, in seconds. */
export const RING_SECONDS = 2;
/** Rings are made within this many metres of the eye. */
const RANGE = 18;
/** Ticks between two looks at what is in the water, and between the rings of something that stays still in it. */
const PERIOD = { moving: 18, still: 90 };
/** A body that moves this many metres in one period makes a ring of full strength. */
const FULL_STIR = 0.4;
/** Something this many metres above a surface, such as a foot or a splash, still disturbs it. */
const REACH = 0.25;

interface Ring {
  readonly at: Vec;
  readonly tick: number;
  readonly strength: number;
}

/** The rings that spread round waders, floating things, splashes and the feet of falls. They age by the game's tick. */
export class Rings {
  /** The first row holds each ring's place and age, and the second its strength. */
  private readonly values = new Float32Array(2 * 4 * MAX_RINGS);
  readonly uniforms = {
    rings: { value: new DataTexture(this.values, MAX_RINGS, 2, RGBAFormat, FloatType) },
    ringCount: { value: 0 },
  };
  private live: Ring[] = [];
  private places = new Map<Entity, Vec>();
  private eye: Vec | undefined;

  /** @param surfaceIn The height of a surface that lies within a box, under its centre. */
  constructor(
    private readonly game: ReadonlyGame,
    private readonly surfaceIn: (box: Box) => number | undefined,
  ) {
    this.uniforms.rings.value.needsUpdate = true;
  }

  /** Call this after each tick that is played. */
  afterTick(feetOfFalls: () => readonly Vec[]): void {
    const { world, space, record, tick } = this.game;
    if (space.fields.liquids.layer.size === 0 && world.all(Liquid).length === 0) return;
    for (const cue of record.cues)
      if (cue.kind === 'particles' && !(world.exists(cue.entity) && world.has(cue.entity, Pooled)))
        this.disturb({ min: cue.at, max: cue.at }, 1);
    if (tick % PERIOD.moving !== 0) return;
    const before = this.places;
    this.places = new Map();
    for (const entity of [...world.all(Gait), ...world.all(Physics)]) {
      const body = space.bodies.of(entity);
      if (!body) continue;
      this.places.set(entity, body.origin);
      const stir = Math.min(1, distance(body.origin, before.get(entity) ?? body.origin) / FULL_STIR);
      const isDue = (tick / PERIOD.moving + entity) % (PERIOD.still / PERIOD.moving) === 0 && world.has(entity, Gait);
      if (stir > 0.05 || isDue) this.disturb(body.bounds, Math.max(0.3, stir));
    }
    const feet = feetOfFalls();
    const foot = feet.at((tick * 7919) % Math.max(1, feet.length));
    if (foot) this.disturb({ min: foot, max: foot }, 1);
  }

  update(blend: number, eye: Vec): void {
    const { values, uniforms } = this;
    const ageOf = ({ tick }: Ring): number => (this.game.tick - tick + blend) * TICK;
    this.eye = vec(eye.x, eye.y, eye.z);
    this.live = this.live.filter((ring) => ring.tick <= this.game.tick && ageOf(ring) < RING_SECONDS);
    this.live.forEach((ring, index) => {
      values.set([ring.at.x, ring.at.y, ring.at.z, ageOf(ring)], 4 * index);
      values[4 * (MAX_RINGS + index)] = ring.strength;
    });
    uniforms.ringCount.value = this.live.length;
    if (this.live.length > 0) uniforms.rings.value.needsUpdate = true;
  }

  dispose(): void {
    this.uniforms.rings.value.dispose();
  }

  private disturb(box: Box, strength: number): void {
    const { tick } = this.game;
    if (!this.eye || distance(box.min, this.eye) > RANGE) return;
    const y = this.surfaceIn(expandBox(box, REACH));
    if (y === undefined) return;
    const at = vec((box.min.x + box.max.x) / 2, y, (box.min.z + box.max.z) / 2);
    if (this.live.some((ring) => tick - ring.tick < PERIOD.moving / 2 && distance(ring.at, at) < 2 * REACH)) return;
    if (this.live.push({ at, tick, strength }) > MAX_RINGS) this.live.shift();
  }
}
