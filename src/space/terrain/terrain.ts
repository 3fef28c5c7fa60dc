import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Grid, type ReadonlyGrid } from '../collision/grid.ts';
import { Hull } from '../collision/hull.ts';
import type { Box } from '../math/box.ts';
import { UP, type Vec } from '../math/vector.ts';
import { WorkMeter } from '../work/work-meter.ts';
import type { Room } from './room.ts';
import { Rooms } from './rooms.ts';
import { hullsOf, type Solid } from './solids.ts';

/** The thickness in metres of the collision walls round a room. Nothing moves that far in a tick. */
const SHELL_THICKNESS = 1;

/** A hull that blocks movement: an entity's body, part of a solid or, if neither is set, part of a room's walls. */
export interface Obstacle {
  readonly hull: Hull;
  readonly solid: Solid | undefined;
  readonly entity: Entity;
  /** The sort key that fixes the order in which obstacles of one kind are tested. */
  readonly rank: number;
}

/** An obstacle that belongs to the terrain, and so never moves. */
export type TerrainBlock = Obstacle;

export interface Moon {
  /** A unit vector that points at the moon. */
  readonly direction: Vec;
  /** The light level in moonlight, from 0 to 1. */
  readonly brightness: number;
}

/** The static geometry of a level. It never changes, so any number of worlds can share it. */
export class Terrain {
  readonly rooms: Rooms;
  /** The convex pieces of the solids. */
  readonly pieces: readonly TerrainBlock[];
  readonly meter = new WorkMeter();
  private readonly everything = new Grid<TerrainBlock>(this.meter);
  private readonly solidsOnly = new Grid<TerrainBlock>(this.meter);

  constructor(
    rooms: readonly Room[],
    readonly solids: readonly Solid[],
    readonly moon: Moon = { direction: UP, brightness: 0 },
  ) {
    this.rooms = new Rooms(rooms);
    const blocks = [
      ...this.rooms.all
        .flatMap((room) => this.rooms.shellOf(room, SHELL_THICKNESS, (box) => this.rooms.cellsNear(box)))
        .map((prism) => ({ hull: Hull.ofPrism(prism), solid: undefined })),
      ...solids.flatMap((solid) => hullsOf(solid).map((hull) => ({ hull, solid }))),
    ].map(({ hull, solid }, rank) => ({ hull, solid, entity: NOBODY, rank }));
    this.pieces = blocks.filter(({ solid }) => solid);
    for (const block of blocks) this.everything.insert(block, block.hull.bounds);
    for (const block of this.pieces) this.solidsOnly.insert(block, block.hull.bounds);
  }

  blocksWithin(box: Box): TerrainBlock[] {
    return this.everything.within(box);
  }

  /** The grid of the solids alone. Rays need no wall blocks, because they are traced through the rooms themselves. */
  get solidPieces(): ReadonlyGrid<TerrainBlock> {
    return this.solidsOnly;
  }

  hasSolidOn(from: Vec, to: Vec): boolean {
    return this.solidsOnly.along(from, to).some(({ hull }) => hull.ray(from, to));
  }
}
