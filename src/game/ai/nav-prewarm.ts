import { Brain } from '../../rules/behaviour/run-behaviour.ts';
import type { Stage } from '../../rules/stage.ts';
import { NavGrid } from '../../space/navigation/nav-grid.ts';
import { NAV_SPACING, TILE_SHIFT, navTileBounds } from '../../space/navigation/nav-tile.ts';
import { positionOf } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { navAgentOf } from './planning.ts';

/** Tiles to each side of a walker that are built: about as far as an alarm sends a guard. */
const RINGS = 12;
/** Limits the memory that prewarming fills, in a level of any size. */
const MAX_WALKERS = 32;

function* ringOf(ring: number): Generator<[columns: number, rows: number]> {
  for (let columns = -ring; columns <= ring; columns++)
    for (let rows = -ring; rows <= ring; rows += Math.abs(columns) === ring ? 1 : 2 * ring) yield [columns, rows];
}

/**
 * Builds the navigation tiles that guards may need, nearest first, one tile for each step of the generator. It only
 * fills caches, so it may run in any spare time between ticks, or never.
 */
export function* prewarmNavTiles(stage: Stage): Generator<void, void> {
  const { world, space } = stage;
  const walkers = world.all(Brain).filter((each) => world.has(each, Walker));
  const starts = walkers.slice(0, MAX_WALKERS).map((walker) => ({ walker, feet: positionOf(world, walker) }));
  for (let ring = 0; ring <= RINGS; ring++) {
    for (const { walker, feet } of starts) {
      for (const [columns, rows] of ringOf(ring)) {
        if (!world.has(walker, Walker)) break;
        const column = ((Math.round(feet.x / NAV_SPACING) >> TILE_SHIFT) + columns) << TILE_SHIFT;
        const row = ((Math.round(feet.z / NAV_SPACING) >> TILE_SHIFT) + rows) << TILE_SHIFT;
        const agent = navAgentOf(stage, walker);
        if (space.terrain.rooms.intersecting(navTileBounds(column, row, agent)).length > 0)
          new NavGrid(space, agent).at(column, row);
        yield;
      }
    }
  }
}
