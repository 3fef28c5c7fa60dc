import type { Entity } from '../../ecs/index.ts';
import { Walker } from '../../game/core/character.ts';
import { Waypoint } from '../../game/core/waypoint.ts';
import { Light } from '../../game/light/properties.ts';
import { Sensor } from '../../game/sensors/sensors.ts';
import type { Body } from '../../space/collision/body.ts';
import { Spreads } from '../../space/fields/properties.ts';
import { centreOf, intersectionOf } from '../../space/math/box.ts';
import { dot, raise, type Vec } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import { closestInAperture } from '../../space/terrain/portal.ts';
import type { Solid } from '../../space/terrain/solids.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';

/** Sample points are raised by this many metres, so that an entity resting on a floor is not inside it. */
const TOLERANCE = 0.01;
/** An entity with no body is also sampled this many metres up, since one on stairs may be placed a step too low. */
const STEP_ALLOWANCE = 0.5;

function solidAt(terrain: Terrain, point: Vec): Solid | undefined {
  const under = terrain.groundsAlong(point, point).find((field) => field.ray(point, point));
  if (under) return under.solid;
  return terrain.solidPieces
    .along(point, point)
    .find(({ hull }) => hull.planes.every(({ normal, offset }) => dot(normal, point) < offset - TOLERANCE / 2))?.solid;
}

/**
 * The points to test: an entity is buried if none is in the open. A moving entity needs its centre free, but a fixture
 * need only protrude.
 */
function samplePoints({ world, space, start }: LevelAnalysis, { entity, hull, origin, middle, bounds }: Body): Vec[] {
  if (!hull) {
    const isSomewhere = [Waypoint, Light, Sensor].some((property) => world.has(entity, property));
    // Loading already warns of a start outside every room.
    return isSomewhere || (entity === start && space.roomOf(entity)) ? [middle, raise(middle, STEP_ALLOWANCE)] : [];
  }
  // A fluid flows out from its position, and is lost if that is in rock.
  if (world.has(entity, Spreads)) return [origin, raise(origin, 2 * TOLERANCE)];
  if (world.has(entity, Walker) || world.has(entity, Physics)) return [middle];
  const overlaps = space.terrain.rooms.cellsNear(bounds).map((cell) => {
    const overlap = intersectionOf(cell.bounds, bounds);
    return closestInAperture(cell, centreOf(overlap));
  });
  return [middle, ...overlaps, ...hull.vertices];
}

/** Warns of entities that are inside a wall or a solid. */
export function buriedEntities(analysis: LevelAnalysis): LintWarning[] {
  const { terrain, bodies } = analysis.space;
  const isOpen = (point: Vec): boolean => terrain.rooms.at(point) !== undefined && !solidAt(terrain, point);
  const isElsewhere = (entity: Entity): boolean =>
    analysis.containerOf(entity) !== 0 || analysis.isTarget(entity, 'move');
  if (terrain.rooms.all.length === 0) return [];
  return analysis.warnEachEntity((entity) => {
    const body = isElsewhere(entity) ? undefined : bodies.of(entity);
    const points = body ? samplePoints(analysis, body).map((point) => raise(point, TOLERANCE)) : [];
    if (points.length === 0 || points.some(isOpen)) return undefined;
    const solid = solidAt(terrain, points[0]);
    return solid
      ? `${analysis.nameOf(entity)} is inside the solid "${solid.id}". Change its "at" to put it beside that, or on top.`
      : `${analysis.nameOf(entity)} is inside a wall: all that is not a room is rock. Give it an "at" in a room, or hollow one out for it.`;
  });
}
