import { NOBODY, defineFlavor, defineProperty, field, type Entity } from '../../ecs/index.ts';
import { causeBehind } from '../../rules/blame.ts';
import { mayUpdate } from '../../rules/budget.ts';
import { firstCause } from '../../rules/cause.ts';
import type { Words } from '../../rules/language/vocabulary.ts';
import { spawn } from '../../rules/objects.ts';
import { reportTouch } from '../../rules/react/contact.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { Liquid } from '../../space/fields/properties.ts';
import { fromAngles, type Quat } from '../../space/math/quaternion.ts';
import { GRAVITY, TICK } from '../../space/math/time.ts';
import { UP, addScaled, length, mix, pitchOf, raise, scale, yawOf, type Vec } from '../../space/math/vector.ts';
import { Position, place, positionOf, vectorOf } from '../../space/placement.ts';
import type { Hit, Space } from '../../space/space.ts';
import { Underfoot } from '../core/surfaces.ts';
import { immersionAt } from '../fluids/immersion.ts';
import { grazeAlong, takesGraze } from './graze.ts';

const speed = { unit: 'm/s', min: -1000, max: 1000 };
/** A missile stops this many metres off a surface, so that its splash starts in the open. */
const STAND_OFF = 0.02;
/** A missile goes through liquid that is shallower than this many metres, and hits the floor. */
const MIN_STOPPING_DEPTH = 0.1;

export const Ammo = defineProperty({
  name: 'Ammo',
  help: 'Makes a `Tool` a missile that is shot or thrown. A new entity of its type is launched, and gets `Impact` from what it hits.',
  fields: {
    slowest: field.number(10, 'The launch speed with no wind-up.', { unit: 'm/s', min: 0, max: 200 }),
    fastest: field.number(38, 'The launch speed after a full wind-up.', { unit: 'm/s', min: 0, max: 200 }),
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
  help: 'Marks a missile that has hit something.',
  inherited: false,
  fields: {
    material: field.name('materials', 'The material that it hit. For an entity, that is its `Underfoot.material`.'),
  },
});

export const LoosedBy = defineFlavor({
  name: 'LoosedBy',
  help: 'From a missile to the character that launched it.',
  cardinality: 'many-to-one',
  internal: true,
  fields: {},
});

export const missileVocabulary: Words = { properties: [Ammo, Flight, Lodged], flavors: [LoosedBy] };

const pointing = (direction: Vec): Quat => fromAngles(yawOf(direction), pitchOf(direction));

/**
 * Spawns a missile in flight.
 * @param strength The wind-up, from 0 to 1.
 */
export function launchMissile(
  stage: Stage,
  shooter: Entity,
  type: Entity,
  from: Vec,
  direction: Vec,
  strength: number,
): void {
  const { world } = stage;
  const missile = spawn(contextOf(stage, shooter, firstCause(shooter)), type, from, pointing(direction));
  const { slowest, fastest } = world.read(missile, Ammo);
  world.add(missile, Flight, scale(direction, slowest + (fastest - slowest) * strength));
  world.links(LoosedBy).add(missile, shooter);
}

/** Where a flight from above enters a pool that is deep enough to stop it. */
function splashOf(space: Space, from: Vec, to: Vec): Hit | undefined {
  const pool = immersionAt(space, to);
  if (!pool || from.y <= pool.surface || pool.surface - pool.bed < MIN_STOPPING_DEPTH) return undefined;
  const fraction = (from.y - pool.surface) / (from.y - to.y);
  return { fraction, normal: UP, point: mix(from, to, fraction), entity: pool.liquid, solid: undefined };
}

/** Moves the missiles. They are too fast for the rigid-body solver, so each tick's flight is one ray cast. */
export function moveMissiles(stage: Stage): void {
  const { world, space, rules } = stage;
  for (const missile of world.all(Flight)) {
    if (!world.has(missile, Position)) {
      world.remove(missile, Flight);
      continue;
    }
    if (!mayUpdate(stage, missile)) continue;
    const shooter = world.links(LoosedBy).target(missile);
    const velocity = raise(vectorOf(world, missile, Flight), -GRAVITY * TICK);
    const from = positionOf(world, missile);
    const to = addScaled(from, velocity, TICK);
    const stops = ({ entity, tangible, solid, bounds }: Body): boolean => {
      if (world.has(entity, Liquid)) return from.y > bounds.max.y;
      if (!tangible || entity === shooter || world.has(entity, Ammo)) return false;
      // A missile flies through what it can graze, such as a torch, unless that is solid.
      return solid || !takesGraze(stage, missile, entity);
    };
    const struck = space.ray(from, to, stops);
    const hit = splashOf(space, from, struck ? addScaled(struck.point, struck.normal, STAND_OFF) : to) ?? struck;
    grazeAlong(stage, missile, shooter, from, hit?.point ?? to);
    place(world, missile, hit ? addScaled(hit.point, hit.normal, STAND_OFF) : to, pointing(velocity));
    if (!hit) {
      world.add(missile, Flight, velocity);
      continue;
    }
    // A missile that leaves through the top of an outdoor room is destroyed, so that it does not stick in the sky.
    if (hit.entity === NOBODY && !hit.solid && hit.normal.y < 0 && space.terrain.rooms.isOpenSkyAt(hit.point)) {
      world.destroy(missile);
      continue;
    }
    world.remove(missile, Flight);
    world.set(missile, Lodged.material, space.materialAt(hit) ?? world.get(hit.entity, Underfoot.material));
    const intensity = length(velocity);
    reportTouch(stage, missile, hit.entity, intensity);
    stage.stimulate(
      { stimulus: rules.types.Impact, receiver: missile, source: hit.entity, intensity, via: 'missile' },
      causeBehind(stage, missile, shooter),
    );
  }
}
