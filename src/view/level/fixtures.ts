import type { Entity } from '../../ecs/index.ts';
import { Walker } from '../../game/core/character.ts';
import { Model } from '../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { Afloat, Mover, Spin } from '../../game/movers/properties.ts';
import { hullsOfBody } from '../../space/collision/body.ts';
import { expandBox, type Box } from '../../space/math/box.ts';
import { Physics } from '../../space/physics/properties.ts';
import { Barrier } from '../../space/placement.ts';

export function neverMoves(world: ReadonlyGame['world'], entity: Entity): boolean {
  return ![Walker, Physics, Barrier, Mover, Spin, Afloat].some((property) => world.has(entity, property));
}

/** Returns the bounds of the entities that never move, such as furniture and whatever hangs on the walls. */
export function fixturesOf({ world, space }: ReadonlyGame): Box[] {
  return world.all(Model).flatMap((entity) => {
    const body = space.bodies.of(entity);
    if (!body || !neverMoves(world, entity)) return [];
    return body.hull ? hullsOfBody(body).map(({ bounds }) => bounds) : [expandBox(body.bounds, 0.15)];
  });
}
