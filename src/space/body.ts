import type { Entity, World } from '../ecs/index.ts';
import { boxAround, nearestIn, type Box } from './box.ts';
import { Hull } from './hull.ts';
import { Barrier, Offset, Scale, Shape, positionOf, rotationOf } from './placement.ts';
import { CUBE, CYLINDER } from './polyhedra.ts';
import { UNTURNED, compose, fromAngles, invert, rotate, type Quat } from './quaternion.ts';
import { ZERO, add, flatten, limit, multiply, raise, subtract, vec, type Vec } from './vector.ts';

/** Where a placed entity is at one moment. Derived from its properties, and replaced when they change. */
export interface Body {
  readonly entity: Entity;
  readonly serial: number;
  /** Its position, moved by any `Offset`. A model is drawn from here. */
  readonly origin: Vec;
  readonly rotation: Quat;
  readonly middle: Vec;
  readonly bounds: Box;
  /** None for a thing with no `Shape`. */
  readonly hull: Hull | undefined;
  readonly solid: boolean;
  readonly opaque: boolean;
  readonly tangible: boolean;
  readonly barrier: boolean;
}

function unit({ x, y, z, w }: Quat): Quat {
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  return size === 0 ? UNTURNED : { x: x / size, y: y / size, z: z / size, w: w / size };
}

export function measureBody(world: World, entity: Entity): Body {
  let origin = positionOf(world, entity);
  let rotation = unit(rotationOf(world, entity));
  if (world.has(entity, Offset)) {
    const offset = world.read(entity, Offset);
    origin = add(origin, rotate(rotation, offset));
    rotation = compose(rotation, fromAngles(offset.yaw));
  }
  const shape = world.has(entity, Shape) ? world.read(entity, Shape) : undefined;
  let hull: Hull | undefined;
  if (shape) {
    const half = multiply(vec(shape.width / 2, shape.height / 2, shape.depth / 2), world.read(entity, Scale));
    const middle = shape.centred ? origin : add(origin, rotate(rotation, vec(0, half.y, 0)));
    hull = new Hull(shape.form === 'box' ? CUBE : CYLINDER, middle, half, rotation);
  }
  return {
    entity,
    serial: world.entities.serial(entity),
    origin,
    rotation,
    middle: hull?.centre ?? origin,
    bounds: hull?.bounds ?? boxAround(origin, ZERO),
    hull,
    solid: shape?.solid ?? false,
    opaque: shape?.opaque ?? false,
    tangible: shape?.tangible ?? false,
    barrier: world.has(entity, Barrier) && world.get(entity, Barrier.shut),
  };
}

export function nearestOn({ hull, middle }: Body, point: Vec): Vec {
  if (!hull) return middle;
  const local = rotate(invert(hull.rotation), subtract(point, middle));
  let nearest = nearestIn(boxAround(ZERO, hull.half), local);
  if (hull.form === CYLINDER) {
    const onDisc = limit(vec(local.x / hull.half.x, 0, local.z / hull.half.z), 1);
    nearest = raise(multiply(onDisc, flatten(hull.half)), nearest.y);
  }
  return add(middle, rotate(hull.rotation, nearest));
}
