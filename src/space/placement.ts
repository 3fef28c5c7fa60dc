import {
  defineProperty,
  field,
  type Entity,
  type Field,
  type Link,
  type ReadonlyLinks,
  type ReadonlyWorld,
  type World,
} from '../ecs/index.ts';
import type { Quat } from './math/quaternion.ts';
import { vec, type Axis, type Vec } from './math/vector.ts';

/** The largest coordinate, in metres from the origin, of anything in a level. */
export const WORLD_EXTENT = 10_000;

const coordinate = { unit: 'm', min: -WORLD_EXTENT, max: WORLD_EXTENT };
const length = { unit: 'm', min: 0.001, max: WORLD_EXTENT };
const factor = { min: 0.01, max: 1000 };

export const Position = defineProperty({
  name: 'Position',
  help: 'Where the entity is: the point that `at` names. An item in an inventory has no position.',
  storage: 'direct',
  inherited: false,
  watched: true,
  fields: {
    x: field.number(0, 'East.', coordinate),
    y: field.number(0, 'Up.', coordinate),
    z: field.number(0, 'South.', coordinate),
  },
});

export const Rotation = defineProperty({
  name: 'Rotation',
  help: 'The rotation of the entity, as a quaternion. A level writes `yaw`, `pitch` and `roll` instead.',
  storage: 'direct',
  inherited: false,
  watched: true,
  fields: {
    x: field.number(0, 'The x component.', { min: -1, max: 1 }),
    y: field.number(0, 'The y component.', { min: -1, max: 1 }),
    z: field.number(0, 'The z component.', { min: -1, max: 1 }),
    w: field.number(1, 'The cosine of half the angle.', { min: -1, max: 1 }),
  },
});

export const Scale = defineProperty({
  name: 'Scale',
  help: "Scales the entity's body and model. The key `scale` of an entity sets it.",
  watched: true,
  fields: {
    x: field.number(1, 'Across.', factor),
    y: field.number(1, 'Up.', factor),
    z: field.number(1, 'Front to back.', factor),
  },
});

export const Shape = defineProperty({
  name: 'Shape',
  help: 'Gives the entity a collision body. Without one, the entity is a point.',
  storage: 'packed',
  watched: true,
  fields: {
    form: field.choice(
      ['box', 'cylinder', 'model', 'wheel'],
      'The kind of shape. A cylinder stands upright, and a wheel has its axle along x. A `model` is the convex parts of its glTF model, and ignores the sizes here.',
    ),
    width: field.number(0.5, 'Along x.', length),
    height: field.number(0.5, 'Along y.', length),
    depth: field.number(0.5, 'Along z.', length),
    centred: field.flag(false, 'The body is centred on the position, and does not stand on it.'),
    up: field.number(0, 'How far the body is raised from that place. A banner hangs below its position.', {
      unit: 'm',
      min: -1000,
      max: 1000,
    }),
    ahead: field.number(0, 'How far it is moved forward, towards −z.', { unit: 'm', min: -1000, max: 1000 }),
    solid: field.flag(true, 'It stops people and props.'),
    opaque: field.flag(true, 'It stops sight and casts shadows.'),
    tangible: field.flag(true, 'The player can aim at it, and missiles hit it.'),
  },
});

export const Offset = defineProperty({
  name: 'Offset',
  help: 'How far a door or a lift has moved its body from its position, in its own frame.',
  inherited: false,
  watched: true,
  fields: {
    x: field.number(0, 'Across.', coordinate),
    y: field.number(0, 'Up.', coordinate),
    z: field.number(0, 'Back.', coordinate),
    yaw: field.number(0, 'The rotation about the vertical axis.', { unit: '°' }),
    pitch: field.number(0, 'The rotation about x.', { unit: '°' }),
    roll: field.number(0, 'The rotation about z.', { unit: '°' }),
  },
});

export const Barrier = defineProperty({
  name: 'Barrier',
  help: 'While shut, the body blocks stimuli as a wall does. A door keeps this up to date.',
  watched: true,
  fields: { shut: field.flag(true, 'Whether it blocks them now.') },
});

type VectorFields = Readonly<Record<Axis, Field<number>>>;

/** The vector that a property keeps in its `x`, `y` and `z`. */
export function vectorOf(world: ReadonlyWorld, entity: Entity, { x, y, z }: VectorFields): Vec {
  return vec(world.get(entity, x), world.get(entity, y), world.get(entity, z));
}

export function positionOf(world: ReadonlyWorld, entity: Entity): Vec {
  return vec(world.get(entity, Position.x), world.get(entity, Position.y), world.get(entity, Position.z));
}

export function rotationOf(world: ReadonlyWorld, entity: Entity): Quat {
  return {
    x: world.get(entity, Rotation.x),
    y: world.get(entity, Rotation.y),
    z: world.get(entity, Rotation.z),
    w: world.get(entity, Rotation.w),
  };
}

/** Sets the entity's position and, if one is given, its rotation. */
export function place(world: World, entity: Entity, at: Vec, rotation?: Quat): void {
  world.setNumbers(entity, Position, [at.x, at.y, at.z]);
  if (rotation) world.setNumbers(entity, Rotation, [rotation.x, rotation.y, rotation.z, rotation.w]);
}

/** The position that a link stores in its `x`, `y` and `z` fields. */
export function positionOnLink(links: ReadonlyLinks, link: Link, { x, y, z }: VectorFields): Vec {
  return vec(links.get(link, x), links.get(link, y), links.get(link, z));
}
