import { Model } from '../../src/game/core/presentation.ts';
import type { Simulation } from '../../src/game/simulation.ts';
import { centreOf, sizeOf } from '../../src/space/math/box.ts';
import {
  addScaled,
  distance,
  dot,
  heading,
  normalise,
  raise,
  subtract,
  vec,
  yawOf,
} from '../../src/space/math/vector.ts';
import type { Room, Viewpoint } from '../../src/space/terrain/room.ts';

const EYES = 1.65;
const CORNERS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z])).filter(([x, z]) => x || z);

/**
 * Returns the room's own `view` if it has one. Otherwise picks the point by its walls that sees the most entities and
 * is least obstructed.
 */
export function vantageOf({ world, space }: Simulation, room: Room): Viewpoint {
  if (room.view) return room.view;
  const [middle, size] = [centreOf(room.bounds), sizeOf(room.bounds)];
  const entities = world.all(Model).filter((candidate) => space.roomOf(candidate) === room);
  const scored = CORNERS.map(([x, z]) => {
    const eye = vec(middle.x + x * (size.x / 2 - 0.7), room.bounds.min.y + EYES, middle.z + z * (size.z / 2 - 0.7));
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
