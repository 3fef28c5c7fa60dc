import { defineFlavor, defineProperty, field, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { atHeight, distance, raise, vec } from '../../space/math/vector.ts';
import { vectorOf } from '../../space/placement.ts';
import { extendRoute } from './route.ts';

export const Explored = defineFlavor({
  name: 'Explored',
  help: 'From the player to itself, for each room that the player has been in.',
  repeats: true,
  internal: true,
  fields: { room: field.text('', "The room's id.") },
});

export const LastLogged = defineProperty({
  name: 'LastLogged',
  help: "The last point of the player's recorded route.",
  inherited: false,
  fields: {
    x: field.number(0, 'East.', { unit: 'm' }),
    y: field.number(0, 'Up.', { unit: 'm' }),
    z: field.number(0, 'South.', { unit: 'm' }),
  },
});

const EVERY_TICKS = 6;
/** Metres between points of the route. */
const POINT_SPACING = 0.8;
/** Metres trimmed from each end of the player's body, so that the rooms above and below do not count as entered. */
const INSET = 0.1;

const toDecimetre = (metres: number): number => Math.round(metres * 10) / 10;

/** The ids of the rooms that the player has been in. */
export function exploredBy(world: ReadonlyWorld, player: Entity): string[] {
  const explored = world.links(Explored);
  return explored.from(player).map((link) => explored.get(link, Explored.room));
}

/** Records the rooms that the player enters and the route walked, for the map. */
export function updateLogbook({ world, space, player, tick }: Stage): void {
  const body = tick % EVERY_TICKS === 1 && space.bodies.of(player);
  if (!body) return;
  const { origin, bounds } = body;
  const known = exploredBy(world, player);
  const axis = { min: raise(origin, INSET), max: atHeight(origin, bounds.max.y - INSET) };
  for (const { id } of space.terrain.rooms.intersecting(axis)) {
    if (!known.includes(id)) world.links(Explored).add(player, player, { room: id });
  }
  if (world.has(player, LastLogged) && distance(vectorOf(world, player, LastLogged), origin) < POINT_SPACING) return;
  const point = vec(toDecimetre(origin.x), toDecimetre(origin.y), toDecimetre(origin.z));
  world.add(player, LastLogged, point);
  extendRoute(world, player, point);
}
