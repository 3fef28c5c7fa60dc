import { NOBODY, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import { rayOnBody, type Body } from '../../space/collision/body.ts';
import { Hull } from '../../space/collision/hull.ts';
import { EPSILON } from '../../space/math/box.ts';
import { polygonContains } from '../../space/math/polygon.ts';
import { rotate } from '../../space/math/quaternion.ts';
import { add, addScaled, dot, length, mix, multiply, raise, subtract, vec, type Vec } from '../../space/math/vector.ts';
import type { Space } from '../../space/space.ts';
import type { Room } from '../../space/terrain/room.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Walker } from '../core/character.ts';
import { Model } from '../core/presentation.ts';
import { beamOf, beamProfile } from './beam.ts';
import { isMoonOccluded } from './moon-occluders.ts';
import { Light } from './properties.ts';

/** A lamp's light is its brightness times its falloff times this gain. The renderer uses the same figures. */
export const LIGHT_GAIN = 3;
/** The most that a region's size multiplies its light by. */
const MAX_REGION_GAIN = 2;
/** The length in metres of a ray towards the moon. */
const SKY_DISTANCE = 200;
/** The fraction of a walker's `Shape` that casts a shadow, which is about what the model fills. */
const SHADOW_SCALE = vec(0.6, 0.95, 0.6);

/**
 * Windowed inverse-square falloff, which reaches 0 at `radius`.
 * @param spread The fraction of the sphere into which the light is gathered. It is no brighter at the lamp for that.
 */
export function falloff(metres: number, radius: number, spread: number): number {
  const share = (metres * metres) / (radius * radius);
  const window = Math.max(0, 1 - share * share);
  return (window * window) / (metres * metres * spread + 1);
}

/** A pool, a cloud or a burning surface has its `Light.brightness` at one square metre, and more as it grows. */
export function brightnessOf({ world, fields }: Space, lamp: Entity): number {
  const brightness = world.get(lamp, Light.brightness);
  for (const { layer, cellSize } of fields.all) {
    const group = layer.groupOf(lamp);
    if (group) return brightness * Math.min(MAX_REGION_GAIN, Math.sqrt(group.size) * cellSize);
  }
  return brightness;
}

export function lampPosition({ world, bodies }: Space, lamp: Entity): Vec | undefined {
  const body = bodies.of(lamp);
  if (!body) return undefined;
  const level = vec(world.get(lamp, Light.right), 0, -world.get(lamp, Light.ahead));
  return raise(add(body.middle, rotate(body.rotation, level)), world.get(lamp, Light.up));
}

/** A quick bounds test, which rejects most of a level's lamps. */
function mayReach({ world, bodies }: Space, lamp: Entity, { x, y, z }: Vec): boolean {
  const middle = bodies.of(lamp)?.middle;
  const offset =
    Math.abs(world.get(lamp, Light.right)) +
    Math.abs(world.get(lamp, Light.ahead)) +
    Math.abs(world.get(lamp, Light.up));
  const reach = world.get(lamp, Light.radius) + offset;
  return (
    middle !== undefined &&
    Math.abs(middle.x - x) <= reach &&
    Math.abs(middle.y - y) <= reach &&
    Math.abs(middle.z - z) <= reach
  );
}

/** The fraction of a lamp's light that arrives at the end of a ray from it, if nothing is in the way. */
function shareAt(space: Space, lamp: Entity, ray: Vec): number {
  const { aim, spread } = beamOf(space, lamp);
  const metres = length(ray);
  const profile = beamProfile(spread, metres > 0 ? dot(aim, ray) / metres : 1);
  return profile * falloff(metres, space.world.get(lamp, Light.radius), spread);
}

/**
 * The light at a point, from 0 to 1: the sum of the lamps and the moon that reach it, and at least its room's ambient
 * light. Guards' sight and the light gem both use it.
 * @param subject The entity that stands there, which does not shadow the point.
 */
export function lightAt(space: Space, point: Vec, subject: Entity = NOBODY): number {
  const { world, terrain } = space;
  space.budget.charge(COST.candidate * world.all(Light).length);
  const { moon } = terrain;
  const { gases } = space.fields;
  let light = seesMoon(space, point, subject)
    ? moon.brightness * gases.transmittance(point, addScaled(point, moon.direction, SKY_DISTANCE))
    : 0;
  for (const lamp of world.all(Light)) {
    const from = world.get(lamp, Light.on) && mayReach(space, lamp, point) ? lampPosition(space, lamp) : undefined;
    const share = from ? shareAt(space, lamp, subtract(point, from)) : 0;
    if (!from || share === 0) continue;
    const stops = (body: Body): boolean =>
      body.entity !== lamp && body.entity !== subject && castsShadow(world, body, from, point);
    if (!space.isClear(from, point, stops)) continue;
    light += LIGHT_GAIN * brightnessOf(space, lamp) * share * gases.transmittance(from, point);
  }
  return Math.min(1, Math.max(light, terrain.rooms.at(point)?.ambient ?? 0));
}

/** The light at an entity's middle. */
export function lightOn(space: Space, entity: Entity): number {
  const body = space.bodies.of(entity);
  return body ? lightAt(space, body.middle, entity) : 0;
}

/** Whether a point behind a wall is beyond the edge of open country, and not in a building that stands there. */
const isOpenEdge = ({ open, outline }: Room, point: Vec): boolean => open === true && !polygonContains(outline, point);

function seesMoon(space: Space, point: Vec, subject: Entity): boolean {
  const { world, terrain, bodies } = space;
  const { moon } = terrain;
  const far = addScaled(point, moon.direction, SKY_DISTANCE);
  const exit = terrain.rooms.exit(point, far);
  if (moon.brightness === 0 || !exit?.room?.sky || exit.fraction === 0) return false;
  const edge = mix(point, far, exit.fraction);
  const isThroughTop = exit.normal.y < 0 && terrain.rooms.isOpenSkyAt(edge, exit.room);
  if (!isThroughTop && !isOpenEdge(exit.room, addScaled(edge, exit.normal, -0.01))) return false;
  // Roofs and chimneys may stand above the top of an outdoor room, so the whole ray is tested.
  if (terrain.hasSolidOn(point, far)) return false;
  const skyExit = raise(edge, 10 * EPSILON);
  if (isMoonOccluded(terrain.rooms, skyExit, far)) return false;
  return !bodies.all
    .along(point, far)
    .some((body) => body.entity !== subject && rayOnBody(body, point, far) && castsShadow(world, body, point, far));
}

/**
 * Whether a body on a ray blocks its light. People cast shadows where they are drawn, although they do not block sight.
 */
function castsShadow(world: ReadonlyWorld, { entity, opaque, hull }: Body, from: Vec, to: Vec): boolean {
  if (opaque) return true;
  if (!hull || !world.has(entity, Walker) || !world.has(entity, Model) || !hull.ray(from, to)) return false;
  const shadowHull = new Hull(hull.form, hull.centre, multiply(hull.half, SHADOW_SCALE), hull.rotation);
  // A walker does not shadow a lamp or a point inside its own hull, such as a torch that it carries.
  return shadowHull.ray(from, to) !== undefined && !hull.ray(from, from) && !hull.ray(to, to);
}
