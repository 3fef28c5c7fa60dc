import { NOBODY, defineFlavor, defineProperty, field, type Entity } from '../../ecs/index.ts';
import { causeBehind } from '../../rules/blame.ts';
import { mayUpdate } from '../../rules/budget.ts';
import { firstCause } from '../../rules/cause.ts';
import type { Words } from '../../rules/language/vocabulary.ts';
import { spawn } from '../../rules/objects.ts';
import { strike } from '../../rules/react/contact.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { fromAngles, type Quat } from '../../space/math/quaternion.ts';
import { GRAVITY, TICK } from '../../space/math/time.ts';
import { addScaled, length, pitchOf, raise, scale, yawOf, type Vec } from '../../space/math/vector.ts';
import { Position, place, positionOf, vectorOf } from '../../space/placement.ts';
import { Liquid, Underfoot } from '../core/surfaces.ts';

const speed = { unit: 'm/s', min: -1000, max: 1000 };
/** Metres. A missile stops this far off a surface, so that its splash starts in the open. */
const STAND_OFF = 0.02;

export const Ammo = defineProperty({
  name: 'Ammo',
  help: 'A tool that is shot or hurled. One of its type flies off, and gets an `Impact` from what it hits.',
  fields: {
    slowest: field.number(10, 'Its speed after no wind-up.', { unit: 'm/s', min: 0, max: 200 }),
    fastest: field.number(38, 'Its speed after a full one.', { unit: 'm/s', min: 0, max: 200 }),
  },
});

export const Flight = defineProperty({
  name: 'Flight',
  help: 'The velocity of a missile in the air.',
  inherited: false,
  fields: { x: field.number(0, 'East.', speed), y: field.number(0, 'Up.', speed), z: field.number(0, 'South.', speed) },
});

const Lodged = defineProperty({
  name: 'Lodged',
  help: 'A missile has it once it has hit.',
  inherited: false,
  fields: { material: field.name('materials', 'What it hit; for a thing, its `Underfoot.material`.') },
});

export const LoosedBy = defineFlavor({
  name: 'LoosedBy',
  help: 'From a missile to who loosed it.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const missileVocabulary: Words = { properties: [Ammo, Flight, Lodged], flavors: [LoosedBy] };

const pointing = (direction: Vec): Quat => fromAngles(yawOf(direction), pitchOf(direction));

/** @param strength From 0 to 1. */
export function launch(stage: Stage, archer: Entity, type: Entity, from: Vec, direction: Vec, strength: number): void {
  const { world } = stage;
  const missile = spawn(contextOf(stage, archer, firstCause(archer)), type, from, pointing(direction));
  const { slowest, fastest } = world.read(missile, Ammo);
  world.add(missile, Flight, scale(direction, slowest + (fastest - slowest) * strength));
  world.links(LoosedBy).add(missile, archer);
}

/** Missiles are too fast for the rigid-body solver: each tick's flight is one ray. */
export function flyMissiles(stage: Stage): void {
  const { world, space, rules } = stage;
  for (const missile of world.all(Flight)) {
    if (!world.has(missile, Position)) {
      world.remove(missile, Flight);
      continue;
    }
    if (!mayUpdate(stage, missile)) continue;
    const archer = world.links(LoosedBy).target(missile);
    const velocity = raise(vectorOf(world, missile, Flight), -GRAVITY * TICK);
    const from = positionOf(world, missile);
    const to = addScaled(from, velocity, TICK);
    const stops = ({ entity, tangible, bounds }: Body): boolean =>
      world.has(entity, Liquid) ? from.y > bounds.max.y : tangible && entity !== archer && !world.has(entity, Ammo);
    const hit = space.ray(from, to, stops);
    place(world, missile, hit ? addScaled(hit.point, hit.normal, STAND_OFF) : to, pointing(velocity));
    if (!hit) {
      world.add(missile, Flight, velocity);
      continue;
    }
    // What goes over the rooftops is gone, and does not stick in the sky.
    if (hit.entity === NOBODY && !hit.solid && hit.normal.y < 0 && space.terrain.rooms.at(hit.point)?.sky) {
      world.destroy(missile);
      continue;
    }
    world.remove(missile, Flight);
    world.set(missile, Lodged.material, space.materialAt(hit) ?? world.get(hit.entity, Underfoot.material));
    const intensity = length(velocity);
    strike(stage, missile, hit.entity, intensity);
    stage.stimulate(
      { stimulus: rules.types.Impact, receiver: missile, source: hit.entity, intensity, via: 'missile' },
      causeBehind(stage, missile, archer),
    );
  }
}
