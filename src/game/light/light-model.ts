import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { Space } from '../../space/space.ts';
import type { Moon } from '../../space/terrain.ts';
import { add, addScaled, distance, raise, vec, type Vec } from '../../space/vector.ts';
import { Light } from './properties.ts';
import { rotate } from '../../space/quaternion.ts';

export type { Moon };

/** Light is this many times a lamp's brightness times its falloff. The picture uses the same figures. */
export const LIGHT_GAIN = 3;
/** Metres. */
const SKY_DISTANCE = 200;

export function falloff(metres: number, radius: number): number {
  const share = (metres * metres) / (radius * radius);
  const window = Math.max(0, 1 - share * share);
  return (window * window) / (metres * metres + 1);
}

export function lampPosition({ world, bodies }: Space, lamp: Entity): Vec | undefined {
  const body = bodies.of(lamp);
  if (!body) return undefined;
  const level = vec(world.get(lamp, Light.right), 0, -world.get(lamp, Light.ahead));
  return raise(add(body.middle, rotate(body.rotation, level)), world.get(lamp, Light.up));
}

/**
 * The light at a point, from 0 to 1: the lamps and the moon that reach it, and no less than its room's ambient light.
 * @param subject What stands there, and so does not shade the point.
 */
export function lightAt(space: Space, moon: Moon, point: Vec, subject: Entity = NOBODY): number {
  const { world } = space;
  let light = seesMoon(space, moon, point, subject) ? moon.brightness : 0;
  for (const lamp of world.all(Light)) {
    const from = world.get(lamp, Light.on) ? lampPosition(space, lamp) : undefined;
    const share = from ? falloff(distance(from, point), world.get(lamp, Light.radius)) : 0;
    if (!from || share === 0) continue;
    if (space.ray(from, point, ({ opaque, entity }) => opaque && entity !== lamp && entity !== subject)) continue;
    light += LIGHT_GAIN * world.get(lamp, Light.brightness) * share;
  }
  return Math.min(1, Math.max(light, space.terrain.rooms.at(point)?.ambient ?? 0));
}

/** The light at an entity's middle. */
export function lightOn(space: Space, moon: Moon, entity: Entity): number {
  const body = space.bodies.of(entity);
  return body ? lightAt(space, moon, body.middle, entity) : 0;
}

function seesMoon(space: Space, moon: Moon, point: Vec, subject: Entity): boolean {
  const { terrain, bodies } = space;
  const far = addScaled(point, moon.direction, SKY_DISTANCE);
  const exit = terrain.rooms.exit(point, far);
  if (moon.brightness === 0 || !exit?.room?.sky || exit.normal.y >= 0 || exit.fraction === 0) return false;
  // Roofs and chimneys may stand above the sky's lid, so the whole way is tried.
  if (terrain.piecesAlong(point, far).some(({ hull }) => hull.ray(point, far))) return false;
  return !bodies
    .along(point, far)
    .some(({ opaque, entity, hull }) => opaque && entity !== subject && hull?.ray(point, far));
}
