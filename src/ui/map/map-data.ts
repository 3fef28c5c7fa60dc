import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Climbable } from '../../game/locomotion/properties.ts';
import { exploredBy } from '../../game/logbook/logbook.ts';
import { routeOf } from '../../game/logbook/route.ts';
import { Door } from '../../game/movers/properties.ts';
import { Liquid } from '../../space/fields/properties.ts';
import type { Box } from '../../space/math/box.ts';
import { rotate } from '../../space/math/quaternion.ts';
import { vec, type Vec } from '../../space/math/vector.ts';
import { Position, Scale, Shape, positionOf, rotationOf } from '../../space/placement.ts';
import { FloorPlans } from './floor-plans.ts';

/** A door in its shut position, or a ladder. */
export interface MapFixture {
  readonly at: Vec;
  /** The vector from its middle to one side. */
  readonly half: Vec;
  readonly height: number;
}

/** Everything that the map needs from a game. */
export interface MapData {
  readonly floorPlans: FloorPlans;
  readonly explored: readonly string[];
  readonly route: readonly Vec[];
  readonly pools: readonly Box[];
  readonly doors: readonly MapFixture[];
  readonly ladders: readonly MapFixture[];
  readonly player: { readonly at: Vec; readonly yaw: number };
}

/** A door that is lower than this many metres is a lid, and is not drawn. */
const MIN_DOOR_HEIGHT = 1.2;

function fixtureOf(world: ReadonlyWorld, entity: Entity): MapFixture {
  const [shape, stretch] = [world.read(entity, Shape), world.read(entity, Scale)];
  const half = rotate(rotationOf(world, entity), vec((shape.width * stretch.x) / 2, 0, 0));
  return { at: positionOf(world, entity), half, height: shape.height * stretch.y };
}

export function mapDataOf(
  { world, space, player }: Pick<ReadonlyGame, 'world' | 'space' | 'player'>,
  yaw: number,
): MapData {
  const fixtures = (entities: readonly Entity[]): MapFixture[] =>
    entities.filter((entity) => world.has(entity, Position)).map((entity) => fixtureOf(world, entity));
  return {
    floorPlans: FloorPlans.of(space.terrain),
    explored: exploredBy(world, player),
    route: routeOf(world, player),
    pools: world.all(Liquid).flatMap((pool) => space.bodies.of(pool)?.bounds ?? []),
    doors: fixtures(world.all(Door)).filter(({ height }) => height >= MIN_DOOR_HEIGHT),
    ladders: fixtures(world.all(Climbable)),
    player: { at: positionOf(world, player), yaw },
  };
}
