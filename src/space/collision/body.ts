import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import { boxAround, closestPointInBox, type Box } from '../math/box.ts';
import {
  IDENTITY_ROTATION,
  compose,
  fromAngles,
  invert,
  isSameRotation,
  normaliseRotation,
  rotate,
  type Quat,
} from '../math/quaternion.ts';
import { clamp } from '../math/scalar.ts';
import {
  ZERO,
  add,
  clampLength,
  flatten,
  isSameVec,
  multiply,
  raise,
  subtract,
  vec,
  type Vec,
} from '../math/vector.ts';
import { Barrier, Offset, Scale, Shape, positionOf, rotationOf } from '../placement.ts';
import { Hull } from './hull.ts';
import { CUBE, CYLINDER } from './polyhedra.ts';

/**
 * An entity's collision state. It is immutable: derived from the entity's properties, and replaced when they change.
 */
export interface Body {
  readonly entity: Entity;
  readonly serial: number;
  /** The entity's position plus any `Offset`. The model is drawn here. */
  readonly origin: Vec;
  readonly rotation: Quat;
  readonly middle: Vec;
  readonly bounds: Box;
  /** `undefined` for an entity with no `Shape`. */
  readonly hull: Hull | undefined;
  readonly solid: boolean;
  readonly opaque: boolean;
  readonly tangible: boolean;
  readonly barrier: boolean;
}

function computeHull(
  world: ReadonlyWorld,
  entity: Entity,
  origin: Vec,
  rotation: Quat,
  previous: Hull | undefined,
): Hull {
  const half = vec(
    (world.get(entity, Shape.width) / 2) * world.get(entity, Scale.x),
    (world.get(entity, Shape.height) / 2) * world.get(entity, Scale.y),
    (world.get(entity, Shape.depth) / 2) * world.get(entity, Scale.z),
  );
  const middle = world.get(entity, Shape.centred) ? origin : add(origin, rotate(rotation, vec(0, half.y, 0)));
  const form = world.get(entity, Shape.form) === 'box' ? CUBE : CYLINDER;
  return previous?.is(form, middle, half, rotation) ? previous : new Hull(form, middle, half, rotation);
}

/**
 * Derives an entity's body from its properties.
 * @param previous Returned if nothing differs, which keeps the data that is cached on it.
 */
export function computeBody(world: ReadonlyWorld, entity: Entity, previous?: Body): Body {
  let origin = positionOf(world, entity);
  let rotation = normaliseRotation(rotationOf(world, entity));
  if (world.has(entity, Offset)) {
    const offset = world.read(entity, Offset);
    origin = add(origin, rotate(rotation, vec(offset.x, offset.y, offset.z)));
    rotation = compose(rotation, fromAngles(offset.yaw));
  }
  const hull = world.has(entity, Shape) ? computeHull(world, entity, origin, rotation, previous?.hull) : undefined;
  const body = {
    entity,
    serial: world.entities.serial(entity),
    origin,
    rotation,
    middle: hull?.centre ?? origin,
    bounds: hull?.bounds ?? boxAround(origin, ZERO),
    hull,
    solid: hull !== undefined && world.get(entity, Shape.solid),
    opaque: hull !== undefined && world.get(entity, Shape.opaque),
    tangible: hull !== undefined && world.get(entity, Shape.tangible),
    barrier: world.has(entity, Barrier) && world.get(entity, Barrier.shut),
  };
  return previous && isSameBody(previous, body) ? previous : body;
}

function isSameBody(a: Body, b: Body): boolean {
  const isAlike = a.solid === b.solid && a.opaque === b.opaque && a.tangible === b.tangible && a.barrier === b.barrier;
  return (
    a.hull === b.hull &&
    isAlike &&
    a.serial === b.serial &&
    isSameVec(a.origin, b.origin) &&
    isSameRotation(a.rotation, b.rotation)
  );
}

export function closestPointOnBody({ hull, middle }: Body, point: Vec): Vec {
  if (!hull) return middle;
  const { form, half, rotation, bounds } = hull;
  if (form === CUBE && rotation === IDENTITY_ROTATION) return closestPointInBox(bounds, point);
  const local = rotate(invert(rotation), subtract(point, middle));
  const { x, y, z } = half;
  let nearest = vec(clamp(local.x, -x, x), clamp(local.y, -y, y), clamp(local.z, -z, z));
  if (form === CYLINDER) {
    const onDisc = clampLength(vec(local.x / x, 0, local.z / z), 1);
    nearest = raise(multiply(onDisc, flatten(half)), nearest.y);
  }
  return add(middle, rotate(rotation, nearest));
}
