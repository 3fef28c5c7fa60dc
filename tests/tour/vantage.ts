import { Model } from '../../src/game/core/presentation.ts';
import type { Simulation } from '../../src/game/simulation.ts';
import { sizeOf } from '../../src/space/math/box.ts';
import { cornerAfter, polygonArea } from '../../src/space/math/polygon.ts';
import { middleOfPrism, offsetPrism, withHeights } from '../../src/space/math/prism.ts';
import {
  addScaled,
  atHeight,
  distance,
  dot,
  heading,
  mix,
  normalise,
  raise,
  subtract,
  yawOf,
} from '../../src/space/math/vector.ts';
import type { Room, Viewpoint } from '../../src/space/terrain/room.ts';

const EYES = 1.65;
const FROM_WALLS = 0.7;

/** The corners of each of a room's convex parts, and the middles of its sides, a little way in from the walls. */
function standpoints({ parts }: Room) {
  return parts.flatMap((part) => {
    const corners = offsetPrism(withHeights(part, 0, 2), -FROM_WALLS)?.corners ?? [];
    const points = corners.flatMap((corner, index) => [corner, mix(corner, cornerAfter(corners, index), 0.5)]);
    return points.length > 0 ? points : [middleOfPrism(part)];
  });
}

/**
 * Returns the room's own `view` if it has one. Otherwise picks the point by its walls that sees the most entities and
 * is least obstructed.
 */
export function vantageOf({ world, space }: Simulation, room: Room): Viewpoint {
  if (room.view) return room.view;
  const largest = room.parts.toSorted((a, b) => polygonArea(b.corners) - polygonArea(a.corners))[0];
  const [middle, size] = [middleOfPrism(largest), sizeOf(room.bounds)];
  const entities = world.all(Model).filter((candidate) => space.roomOf(candidate) === room);
  const scored = standpoints(room).map((point) => {
    const surfaces = space.terrain.grounds.flatMap((field) => field.surfaceAt(point)?.point.y ?? []);
    const floor = Math.max(room.bounds.min.y, ...surfaces.filter((y) => y + EYES < room.bounds.max.y));
    const eye = atHeight(point, floor + EYES);
    const yaw = yawOf(subtract(middle, eye));
    const reach = (turn, pitch) =>
      3 * (space.ray(eye, addScaled(eye, heading(yaw + turn, pitch), 3), ({ solid }) => solid)?.fraction ?? 1);
    const elbowRoom = [-30, -15, 0, 15, 30]
      .flatMap((turn) => [reach(turn, 0), reach(turn, -15)])
      .reduce((a, b) => a + b);
    const seen = entities.filter((candidate) => {
      const at = raise(space.bodies.of(candidate).middle, 0.1);
      const ahead = dot(normalise(subtract(at, eye)), heading(yaw)) > 0.72 && distance(at, eye) > 1.5;
      return ahead && !space.ray(eye, at, ({ opaque, entity }) => opaque && entity !== candidate);
    });
    const isFree =
      !space.ray(eye, raise(eye, -1.2), ({ solid }) => solid) && !space.ray(raise(eye, 0.8), eye, ({ solid }) => solid);
    const score = elbowRoom + (15 * seen.length) / Math.max(1, entities.length) + (isFree ? 0 : -100);
    return { score, vantage: { eye, yaw, pitch: size.y > 5 ? 7 : -5 } };
  });
  return scored.toSorted((a, b) => b.score - a.score)[0].vantage;
}
