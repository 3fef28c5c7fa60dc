import type { Entity } from '../../ecs/index.ts';
import { Waypoint } from '../../game/ai/properties.ts';
import { Walker } from '../../game/core/character.ts';
import { Light } from '../../game/light/properties.ts';
import { Sensor } from '../../game/sensors/sensors.ts';
import type { Body } from '../../space/collision/body.ts';
import { centreOf, common } from '../../space/math/box.ts';
import { dot, raise, type Vec } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import type { Solid } from '../../space/terrain/solids.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import type { Survey, Warning } from './survey.ts';

/** Metres. What lies on a floor is not in it. */
const HAIR = 0.01;
/** Metres above a mere point on the ground. One on a stair may be set a step too low. */
const KNEE = 0.5;

function solidAt(terrain: Terrain, point: Vec): Solid | undefined {
  return terrain.solidPieces
    .along(point, point)
    .find(({ hull }) => hull.planes.every(({ normal, offset }) => dot(normal, point) < offset - HAIR / 2))?.solid;
}

/** It is buried if none of these is in the open. What moves needs its middle free; a fixture only has to show. */
function pointsOf({ world, space, start }: Survey, { entity, hull, middle, bounds }: Body): Vec[] {
  if (!hull) {
    const isSomewhere = [Waypoint, Light, Sensor].some((property) => world.has(entity, property));
    // Loading has warned of a start outside every room.
    return isSomewhere || (entity === start && space.roomOf(entity)) ? [middle, raise(middle, KNEE)] : [];
  }
  if (world.has(entity, Walker) || world.has(entity, Physics)) return [middle];
  const overlaps = space.terrain.rooms.meeting(bounds).map(({ box }) => centreOf(common(box, bounds)));
  return [middle, ...overlaps, ...hull.vertices];
}

export function buriedThings(survey: Survey): Warning[] {
  const { terrain, bodies } = survey.space;
  const isOpen = (point: Vec): boolean => terrain.rooms.at(point) !== undefined && !solidAt(terrain, point);
  const isElsewhere = (entity: Entity): boolean => survey.holderOf(entity) !== 0 || survey.isTarget(entity, 'move');
  if (terrain.rooms.all.length === 0) return [];
  return survey.eachEntity((entity) => {
    const body = isElsewhere(entity) ? undefined : bodies.of(entity);
    const points = body ? pointsOf(survey, body).map((point) => raise(point, HAIR)) : [];
    if (points.length === 0 || points.some(isOpen)) return undefined;
    const solid = solidAt(terrain, points[0]);
    return solid
      ? `${survey.nameOf(entity)} is inside the solid "${solid.id}". Change its "at" to put it beside that, or on top.`
      : `${survey.nameOf(entity)} is inside a wall: all that is not a room is rock. Give it an "at" in a room, or hollow one out for it.`;
  });
}
