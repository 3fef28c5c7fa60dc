import { defineFlavor, field, type Entity, type ReadonlyWorld, type World } from '../../ecs/index.ts';
import { cross, length, subtract, type Vec } from '../../space/math/vector.ts';
import { positionOnLink } from '../../space/placement.ts';

export const Trod = defineFlavor({
  name: 'Trod',
  help: 'From the player to itself, for each point of the route that the player has walked, oldest first.',
  repeats: true,
  internal: true,
  fields: {
    x: field.number(0, 'East.', { unit: 'm' }),
    y: field.number(0, 'Up.', { unit: 'm' }),
    z: field.number(0, 'South.', { unit: 'm' }),
  },
});

export const MAX_ROUTE_POINTS = 640;
/** Points are dropped this many at a time when the route is full. */
const BATCH = 64;

export function routeOf(world: ReadonlyWorld, player: Entity): Vec[] {
  const points = world.links(Trod);
  return points.from(player).map((link) => positionOnLink(points, link, Trod));
}

export function extendRoute(world: World, player: Entity, { x, y, z }: Vec): void {
  const points = world.links(Trod);
  points.add(player, player, { x, y, z });
  const links = points.from(player);
  if (links.length < MAX_ROUTE_POINTS) return;
  for (const index of straightest(routeOf(world, player))) points.remove(links[index]);
}

/**
 * The indexes of the points that bend the route least, by triangle area as in Visvalingam's simplification. Only every
 * other point is a candidate, so each is measured between two that stay.
 */
function straightest(route: readonly Vec[]): number[] {
  const bends: { index: number; area: number }[] = [];
  for (let index = 1; index < route.length - 1; index += 2) {
    const [before, point, after] = route.slice(index - 1, index + 2);
    const [into, onward] = [subtract(point, before), subtract(after, point)];
    // The turning point of a walk there and back has no area, but is still worth keeping.
    const doubledBack = length(into) + length(onward) - length(subtract(after, before));
    bends.push({ index, area: length(cross(into, onward)) + doubledBack });
  }
  return bends
    .toSorted((a, b) => a.area - b.area)
    .slice(0, BATCH)
    .map(({ index }) => index);
}
