import { NOBODY, defineProperty, field, type Entity } from '../../ecs/index.ts';
import { causeBehind } from '../../rules/blame.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Words } from '../../rules/language/vocabulary.ts';
import { overlapsBox } from '../../rules/react/propagators.ts';
import type { Stage } from '../../rules/stage.ts';
import { sendSignal } from '../../rules/traps/signals.ts';
import type { Body } from '../../space/collision/body.ts';
import { Hull } from '../../space/collision/hull.ts';
import type { Region } from '../../space/fields/field.ts';
import { Pooled } from '../../space/fields/properties.ts';
import { EPSILON, expandBox, intersects, type Box } from '../../space/math/box.ts';
import { Physics } from '../../space/physics/properties.ts';
import { Walker } from '../core/character.ts';
import { instigatorOf } from '../core/instigator.ts';
import { isCarried } from '../core/possession.ts';

export const Sensor = defineProperty({
  name: 'Sensor',
  help: 'Sends on when its zone becomes occupied, and off when it is vacated. Carried entities do not count.',
  fields: {
    zone: field.choice(['body', 'room'], "The zone to watch: the sensor's own body, or the room that it is in."),
    notices: field.name('types', 'Only entities of this type count. If it is empty, people and props count.'),
    mass: field.amount(0, 'kg', 'The least that the occupants must weigh together.'),
    on: field.flag(false, 'Whether it is occupied now.'),
  },
});

export const sensorVocabulary: Words = { properties: [Sensor] };

/** With up to this many entities of a type, testing each one is faster than a spatial query of the zone. */
const MAX_DIRECT_TESTS = 8;

function bodiesWithin(stage: Stage, bounds: Box, type: Entity): Body[] {
  const { bodies } = stage.space;
  if (type === NOBODY || stage.instances(type).length > MAX_DIRECT_TESTS) return bodies.within(bounds);
  const found: Body[] = [];
  for (const entity of stage.instances(type)) {
    const body = bodies.of(entity);
    if (body && intersects(body.bounds, bounds)) found.push(body);
  }
  return found;
}

function occupants(stage: Stage, sensor: Entity, type: Entity, counts: (entity: Entity) => boolean): Entity[] {
  const { world, space } = stage;
  const room = world.get(sensor, Sensor.zone) === 'room' ? space.roomOf(sensor) : undefined;
  const zone = world.get(sensor, Sensor.zone) === 'body' ? space.bodies.of(sensor)?.hull : undefined;
  const bounds = room ? expandBox(room.bounds, 0.1) : zone?.bounds;
  if (!bounds) return [];
  const bodies = bodiesWithin(stage, bounds, type)
    .filter(({ entity }) => counts(entity) && !world.has(entity, Pooled))
    .filter((body) => (zone ? overlapsBox(body, zone) : space.roomOf(body.entity) === room))
    .map(({ entity }) => entity);
  // A pool or a cloud has no mass, so only a sensor that names a type can notice one.
  const isInside = (region: Region): boolean =>
    space.fields
      .shapesWithin(region, bounds)
      .some(({ cell, box }) => (zone ? zone.isWithin(EPSILON, Hull.ofBox(box)) : region.field.roomOf(cell) === room));
  const regions = type === NOBODY ? [] : space.fields.regionsWithin(bounds, counts);
  return [...bodies, ...regions.filter(isInside).map(({ group }) => group.owner)];
}

export function readSensors(stage: Stage): void {
  const { world } = stage;
  const massOf = (entity: Entity): number =>
    world.has(entity, Walker)
      ? world.get(entity, Walker.mass)
      : world.has(entity, Physics)
        ? world.get(entity, Physics.mass)
        : 0;
  for (const sensor of world.all(Sensor)) {
    if (!mayUpdate(stage, sensor)) continue;
    const notices = world.get(sensor, Sensor.notices);
    const type = world.type(notices);
    const noticed = (entity: Entity): boolean => (notices === '' ? massOf(entity) > 0 : world.is(entity, type));
    const counted = occupants(
      stage,
      sensor,
      type,
      (entity) => entity !== sensor && noticed(entity) && !isCarried(stage, entity),
    );
    const occupied =
      counted.length > 0 && counted.reduce((sum, entity) => sum + massOf(entity), 0) >= world.get(sensor, Sensor.mass);
    if (occupied === world.get(sensor, Sensor.on)) continue;
    world.set(sensor, Sensor.on, occupied);
    const occupant = counted.at(0) ?? sensor;
    sendSignal(stage, sensor, occupied, causeBehind(stage, occupant, instigatorOf(world, occupant)));
    const stimulus = stage.rules.types.Arrived;
    stage.stimulate({
      stimulus,
      receiver: sensor,
      source: counted.at(0) ?? sensor,
      intensity: Number(occupied),
      via: 'sensor',
      broadcast: true,
    });
  }
}
