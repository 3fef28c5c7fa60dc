import { defineFlavor, defineProperty, field, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { atHeight, distance, raise, vec } from '../../space/math/vector.ts';
import { vectorOf } from '../../space/placement.ts';
import { extendRoute } from './route.ts';

export const Explored = defineFlavor({
  name: 'Explored',
  help: 'From the player to himself, for each room that he has been in.',
  repeats: true,
  internal: true,
  fields: { room: field.text('', "The room's id.") },
});

export const LastLogged = defineProperty({
  name: 'LastLogged',
  help: "Where the player's route ends.",
  inherited: false,
  fields: {
    x: field.number(0, 'East.', { unit: 'm' }),
    y: field.number(0, 'Up.', { unit: 'm' }),
    z: field.number(0, 'South.', { unit: 'm' }),
  },
});

const EVERY_TICKS = 6;
/** Metres between points of the route. */
const STRIDE = 0.8;
/** Metres. It keeps his soles and his crown out of the rooms below and above. */
const INSET = 0.1;

const toDecimetre = (metres: number): number => Math.round(metres * 10) / 10;

/** The ids of the rooms that he has been in. */
export function exploredBy(world: ReadonlyWorld, player: Entity): string[] {
  const explored = world.links(Explored);
  return explored.from(player).map((link) => explored.get(link, Explored.room));
}

export function keepLogbook({ world, space, player, tick }: Stage): void {
  const body = tick % EVERY_TICKS === 1 && space.bodies.of(player);
  if (!body) return;
  const { origin, bounds } = body;
  const known = exploredBy(world, player);
  const spine = { min: raise(origin, INSET), max: atHeight(origin, bounds.max.y - INSET) };
  for (const { id } of space.terrain.rooms.meeting(spine)) {
    if (!known.includes(id)) world.links(Explored).add(player, player, { room: id });
  }
  if (world.has(player, LastLogged) && distance(vectorOf(world, player, LastLogged), origin) < STRIDE) return;
  const point = vec(toDecimetre(origin.x), toDecimetre(origin.y), toDecimetre(origin.z));
  world.add(player, LastLogged, point);
  extendRoute(world, player, point);
}
