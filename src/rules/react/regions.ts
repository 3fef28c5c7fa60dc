// How stimuli reach and leave an entity whose body is a region of a field, such as a pool or a cloud.
import { Id, typeOf, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { closestPointOnBody, type Body } from '../../space/collision/body.ts';
import type { CellShape, Region } from '../../space/fields/field.ts';
import { FLAME_LAYER, Liquid, Pooled } from '../../space/fields/properties.ts';
import { boxAround, centreOf, closestPointInBox, expandBox, intersectionOf, type Box } from '../../space/math/box.ts';
import { atHeight, distance, vec, type Vec } from '../../space/math/vector.ts';
import { Shape } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import type { Stage } from '../stage.ts';
import { findOccluder, findOccluderToBody } from './occlusion.ts';
import type { Reached } from './rule.ts';

/** Distance in metres within which two bodies are touching. */
export const TOUCH_DISTANCE = 0.03;
/** Two regions touch across a step of up to this many metres, as liquids on a stair do. */
const MAX_STEP = 0.2;
/** How many of the nearest cells are tried before a region counts as hidden. */
const MAX_TRIES = 6;

/** An entity that is touched, and where. */
export interface Touched {
  readonly entity: Entity;
  readonly at: Vec;
}

/** Where a body touches a region, with no wall or shut door between. */
function touchPoint(stage: Stage, region: Region, body: Body): Vec | undefined {
  let tries = 0;
  for (const { box, point } of stage.space.fields.shapesWithin(region, expandBox(body.bounds, TOUCH_DISTANCE))) {
    const onBody = closestPointOnBody(body, closestPointInBox(box, body.middle));
    if (distance(onBody, closestPointInBox(box, onBody)) > TOUCH_DISTANCE) continue;
    // The lip of a basin hides the deep water in it from a film on its brink, so the line runs above both.
    const hidden = stage.world.has(body.entity, Liquid)
      ? findOccluder(stage, point, atHeight(onBody, point.y), [])
      : findOccluderToBody(stage, point, region.group.owner, body, closestPointOnBody(body, point));
    if (!hidden) return onBody;
    if (++tries > 4 * MAX_TRIES) break;
  }
  return undefined;
}

const reachOf = (box: Box): Box => ({
  min: vec(box.min.x - TOUCH_DISTANCE, box.min.y - MAX_STEP, box.min.z - TOUCH_DISTANCE),
  max: vec(box.max.x + TOUCH_DISTANCE, box.max.y + MAX_STEP, box.max.z + TOUCH_DISTANCE),
});

/** Blazes have nothing to give each other. */
const areFlames = (a: Region, b: Region): boolean => a.field.id === FLAME_LAYER && b.field.id === FLAME_LAYER;

/** A point of `other` that `region` touches. */
function meetingPoint(stage: Stage, region: Region, other: Region): Vec | undefined {
  const { fields } = stage.space;
  for (const mine of fields.shapesWithin(region, intersectionOf(region.bounds, reachOf(other.bounds)))) {
    // The fields know where their own cells join, round corners and over sills.
    const joined = region.field === other.field ? region.field.neighboursOf(mine.cell) : undefined;
    for (const { cell, box, point } of fields.shapesWithin(other, reachOf(mine.box))) {
      const y = Math.max(point.y, mine.point.y);
      const isJoined = joined?.includes(cell) ?? !findOccluder(stage, atHeight(mine.point, y), atHeight(point, y), []);
      if (isJoined) return closestPointInBox(box, mine.point);
    }
  }
  return undefined;
}

/** Tests whether an entity is worth reaching. The geometry of a region is costly, so this is asked first. */
export type ReceiverTest = (entity: Entity) => boolean;

/** The regions that an ordinary body touches. */
export function regionsTouching(stage: Stage, body: Body, counts: ReceiverTest): Touched[] {
  return stage.space.fields.regionsWithin(expandBox(body.bounds, TOUCH_DISTANCE), counts).flatMap((region) => {
    const at = touchPoint(stage, region, body);
    return at ? { entity: region.group.owner, at } : [];
  });
}

/** The bodies and the other regions that a region touches. */
export function touchedByRegion(stage: Stage, region: Region, counts: ReceiverTest): Touched[] {
  const { world, space } = stage;
  const touched: Touched[] = [];
  const near = space.bodies.within(expandBox(region.bounds, TOUCH_DISTANCE));
  space.budget.charge(COST.obstacle * near.length);
  for (const body of near) {
    const at = world.has(body.entity, Pooled) || !counts(body.entity) ? undefined : touchPoint(stage, region, body);
    if (at) touched.push({ entity: body.entity, at });
  }
  for (const other of space.fields.regionsWithin(reachOf(region.bounds), counts)) {
    const at = other === region || areFlames(region, other) ? undefined : meetingPoint(stage, region, other);
    if (at) touched.push({ entity: other.group.owner, at });
  }
  return touched;
}

/**
 * Whether one pool takes over another's cells by a `Front`, as burning oil does those of the oil beside it. The front is then
 * the only way between them, so that it keeps its own pace.
 */
export function isAheadOfFront({ world }: Stage, bearer: Entity, other: Entity): boolean {
  if (!world.has(other, Pooled) || world.get(bearer, Pooled.fronts) === '') return false;
  return typeOf(world, other) === typeOf(world, bearer) && !world.has(other, Id);
}

/** A region's cells within some metres of a point, nearest first, and no more than are worth trying. */
function nearestShapes(stage: Stage, region: Region, point: Vec, metres: number): CellShape[] {
  const nearest: CellShape[] = [];
  const aways: number[] = [];
  for (const shape of stage.space.fields.shapesWithin(region, boxAround(point, vec(metres, metres, metres)))) {
    const away = distance(point, closestPointInBox(shape.box, point));
    let rank = aways.length;
    while (rank > 0 && aways[rank - 1] > away) rank--;
    if (rank >= MAX_TRIES) continue;
    nearest.splice(rank, 0, shape);
    aways.splice(rank, 0, away);
    nearest.length = aways.length = Math.min(nearest.length, MAX_TRIES);
  }
  return nearest;
}

/** An entity within a radius, with how far off it is. */
export interface InRadius extends Pick<Reached, 'entity' | 'blocked'> {
  readonly metres: number;
  readonly to: Vec;
}

/** The nearest point of a region that can be reached from a point within a radius, or else the nearest blocked one. */
export function regionInRadius(
  stage: Stage,
  bearer: Entity,
  from: Vec,
  region: Region,
  radius: number,
  throughWalls: boolean,
): InRadius | undefined {
  let hidden: InRadius | undefined;
  for (const { box, point } of nearestShapes(stage, region, from, radius)) {
    const to = closestPointInBox(box, from);
    const metres = distance(from, to);
    if (metres > radius) break;
    const blocked = throughWalls ? undefined : findOccluder(stage, from, point, [bearer]);
    if (!blocked) return { entity: region.group.owner, metres, to };
    hidden ??= { entity: region.group.owner, metres, to, blocked };
  }
  return hidden;
}

const insetOf = (world: ReadonlyWorld, bearer: Entity, radius: number): number =>
  Math.min(radius, world.get(bearer, Shape.width) / 2);

/** The metres beyond the edge of a bearer's region that a source with this radius reaches. */
export const reachFromRegion = (world: ReadonlyWorld, bearer: Entity, radius: number): number =>
  radius - insetOf(world, bearer, radius) + TOUCH_DISTANCE;

/**
 * What lies within a radius of a region. The region acts as if it were paved with copies of its entity's `Shape`, and
 * each had the radius from its middle.
 */
export function inRadiusOfRegion(
  stage: Stage,
  region: Region,
  radius: number,
  throughWalls: boolean,
  counts: ReceiverTest,
): InRadius[] {
  const { world, space } = stage;
  const bearer = region.group.owner;
  const inset = insetOf(world, bearer, radius);
  const reach = reachFromRegion(world, bearer, radius);
  const fromMiddle = (metres: number): number => (metres > TOUCH_DISTANCE ? Math.min(radius, metres + inset) : 0);
  const found: InRadius[] = [];
  for (const body of space.bodies.within(expandBox(region.bounds, reach))) {
    if (world.has(body.entity, Pooled) || !counts(body.entity)) continue;
    const [nearest] = nearestShapes(stage, region, body.middle, reach + distance(body.middle, body.bounds.max));
    if (!nearest) continue;
    const to = closestPointOnBody(body, closestPointInBox(nearest.box, body.middle));
    const metres = distance(to, closestPointInBox(nearest.box, to));
    if (metres > reach) continue;
    const blocked = throughWalls ? undefined : findOccluderToBody(stage, nearest.point, bearer, body, to);
    found.push({ entity: body.entity, metres: fromMiddle(metres), to, blocked });
  }
  for (const other of space.fields.regionsWithin(expandBox(region.bounds, reach), counts)) {
    if (other === region || areFlames(region, other) || isAheadOfFront(stage, bearer, other.group.owner)) continue;
    const between = centreOf(intersectionOf(other.bounds, expandBox(region.bounds, reach)));
    const [nearest] = nearestShapes(
      stage,
      region,
      between,
      2 * distance(region.bounds.min, region.bounds.max) + 2 * reach,
    );
    const reached = nearest && regionInRadius(stage, bearer, nearest.point, other, reach, throughWalls);
    if (reached) found.push({ ...reached, metres: fromMiddle(reached.metres) });
  }
  return found;
}
