import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import { boundsOf, boxAround, closestPointInBox, intersects, type Box } from '../math/box.ts';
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
  distance,
  flatten,
  isSameVec,
  mix,
  multiply,
  raise,
  subtract,
  vec,
  type Vec,
} from '../math/vector.ts';
import { Physics } from '../physics/properties.ts';
import { Barrier, Offset, Scale, Shape, positionOf, rotationOf } from '../placement.ts';
import { Hull } from './hull.ts';
import { CUBE, CYLINDER, WHEEL, type RayIntersection } from './polyhedra.ts';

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
  /** `undefined` for an entity with no `Shape`. If it has `parts`, this is the box round them. */
  readonly hull: Hull | undefined;
  /** The convex parts of its model, if it collides by those. */
  readonly parts: readonly Hull[] | undefined;
  readonly solid: boolean;
  readonly opaque: boolean;
  readonly tangible: boolean;
  readonly barrier: boolean;
}

/** Gives the convex parts of an entity's model, unrotated, in the model's own space. */
export type ModelHulls = (entity: Entity) => readonly Hull[];

/** The hulls that a body collides by. */
export const hullsOfBody = ({ hull, parts }: Body): readonly Hull[] => parts ?? (hull ? [hull] : []);

/** Where a segment first enters a body. */
export function rayOnBody({ hull, parts }: Body, from: Vec, to: Vec): RayIntersection | undefined {
  if (!parts) return hull?.ray(from, to);
  const swept = boundsOf([from, to]);
  let first: RayIntersection | undefined;
  for (const part of parts) {
    const entry = intersects(part.bounds, swept) ? part.ray(from, to) : undefined;
    if (entry && (!first || entry.fraction < first.fraction)) first = entry;
  }
  return first;
}

const FORMS = { box: CUBE, cylinder: CYLINDER, wheel: WHEEL, model: CUBE };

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
  const up = (world.get(entity, Shape.centred) ? 0 : half.y) + world.get(entity, Shape.up) * world.get(entity, Scale.y);
  const ahead = world.get(entity, Shape.ahead) * world.get(entity, Scale.z);
  const middle = up === 0 && ahead === 0 ? origin : add(origin, rotate(rotation, vec(0, up, 0 - ahead)));
  const form = FORMS[world.get(entity, Shape.form)];
  return previous?.is(form, middle, half, rotation) ? previous : new Hull(form, middle, half, rotation);
}

/** Places a model's parts and the box round them. A prop has only the box, because the solver moves one hull for each. */
function computeModelHulls(
  world: ReadonlyWorld,
  entity: Entity,
  model: readonly Hull[],
  { origin, rotation }: Pick<Body, 'origin' | 'rotation'>,
  previous: Body | undefined,
): Pick<Body, 'hull' | 'parts'> {
  const stretch = vec(world.get(entity, Scale.x), world.get(entity, Scale.y), world.get(entity, Scale.z));
  const place = ({ form, centre, half }: Hull): Hull =>
    new Hull(form, add(origin, rotate(rotation, multiply(centre, stretch))), multiply(half, stretch), rotation);
  const box = place(Hull.ofBox(boundsOf(model.flatMap(({ bounds }) => [bounds.min, bounds.max]))));
  const hull = previous?.hull?.equals(box) ? previous.hull : box;
  if (world.has(entity, Physics)) return { hull, parts: undefined };
  const isUnchanged = hull === previous?.hull && previous.parts?.[0].form === model[0].form;
  return { hull, parts: isUnchanged ? previous.parts : model.map(place) };
}

/**
 * Derives an entity's body from its properties.
 * @param previous Returned if nothing differs, which keeps the data that is cached on it.
 */
export function computeBody(world: ReadonlyWorld, entity: Entity, modelHullsOf: ModelHulls, previous?: Body): Body {
  let origin = positionOf(world, entity);
  let rotation = normaliseRotation(rotationOf(world, entity));
  if (world.has(entity, Offset)) {
    const offset = world.read(entity, Offset);
    origin = add(origin, rotate(rotation, vec(offset.x, offset.y, offset.z)));
    rotation = compose(rotation, fromAngles(offset.yaw, offset.pitch, offset.roll));
  }
  const hasShape = world.has(entity, Shape);
  const model = hasShape && world.get(entity, Shape.form) === 'model' ? modelHullsOf(entity) : undefined;
  const modelled = model?.length ? computeModelHulls(world, entity, model, { origin, rotation }, previous) : undefined;
  const hull = modelled?.hull ?? (hasShape ? computeHull(world, entity, origin, rotation, previous?.hull) : undefined);
  const body = {
    entity,
    serial: world.entities.serial(entity),
    origin,
    rotation,
    middle: hull?.centre ?? origin,
    bounds: hull?.bounds ?? boxAround(origin, ZERO),
    hull,
    parts: modelled?.parts,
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
    a.parts === b.parts &&
    isAlike &&
    a.serial === b.serial &&
    isSameVec(a.origin, b.origin) &&
    isSameRotation(a.rotation, b.rotation)
  );
}

export function closestPointOnBody({ hull, parts, middle }: Body, point: Vec): Vec {
  if (!parts) return hull ? closestPointOnHull(hull, point) : middle;
  return parts
    .map((part) => closestPointOnPart(part, point))
    .reduce((nearest, each) => (distance(each, point) < distance(nearest, point) ? each : nearest));
}

/** An estimate for any convex hull: the nearest point of its box, drawn in towards its centre until it is inside. */
function closestPointOnPart(part: Hull, point: Vec): Vec {
  const onBox = closestPointOnHull(part, point);
  return mix(onBox, part.centre, part.ray(onBox, part.centre)?.fraction ?? 0);
}

/** The nearest point of a box or a cylinder. */
function closestPointOnHull({ form, centre: middle, half, rotation, bounds }: Hull, point: Vec): Vec {
  if (form === CUBE && rotation === IDENTITY_ROTATION) return closestPointInBox(bounds, point);
  const local = rotate(invert(rotation), subtract(point, middle));
  const { x, y, z } = half;
  let nearest = vec(clamp(local.x, -x, x), clamp(local.y, -y, y), clamp(local.z, -z, z));
  if (form === CYLINDER) {
    const onDisc = clampLength(vec(local.x / x, 0, local.z / z), 1);
    nearest = raise(multiply(onDisc, flatten(half)), nearest.y);
  } else if (form === WHEEL) {
    const onDisc = clampLength(vec(0, local.y / y, local.z / z), 1);
    nearest = vec(nearest.x, onDisc.y * y, onDisc.z * z);
  }
  return add(middle, rotate(rotation, nearest));
}
