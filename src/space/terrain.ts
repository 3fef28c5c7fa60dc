import type { Box } from './box.ts';
import { Grid } from './grid.ts';
import { Hull } from './hull.ts';
import { Rooms, type Room } from './rooms.ts';
import { hullsOf, type Solid } from './solids.ts';
import { UP, type Vec } from './vector.ts';

/** Metres of wall that collisions know of. Nothing moves that far in a tick. */
const SHELL = 1;

/** A piece of matter that never moves: part of a solid, or of the walls round the rooms. */
export interface Block {
  readonly hull: Hull;
  readonly solid: Solid | undefined;
  /** Its place in the one order in which blocks are tried. */
  readonly rank: number;
}

export interface Moon {
  /** A unit vector that points at it. */
  readonly direction: Vec;
  /** The light, from 0 to 1, where it shines. */
  readonly brightness: number;
}

/** The fixed part of a level. It never changes, so any number of worlds can share one. */
export class Terrain {
  readonly rooms: Rooms;
  /** The blocks of the solids. */
  readonly pieces: readonly Block[];
  private readonly everything = new Grid<Block>();
  private readonly solidsOnly = new Grid<Block>();

  constructor(
    rooms: readonly Room[],
    readonly solids: readonly Solid[],
    readonly moon: Moon = { direction: UP, brightness: 0 },
  ) {
    this.rooms = new Rooms(rooms);
    const blocks = [
      ...this.rooms.shell(SHELL).map((box) => ({ hull: Hull.ofBox(box), solid: undefined })),
      ...solids.flatMap((solid) => hullsOf(solid).map((hull) => ({ hull, solid }))),
    ].map(({ hull, solid }, rank) => ({ hull, solid, rank }));
    this.pieces = blocks.filter(({ solid }) => solid);
    for (const block of blocks) this.everything.insert(block, block.hull.bounds);
    for (const block of this.pieces) this.solidsOnly.insert(block, block.hull.bounds);
  }

  blocksWithin(box: Box): Block[] {
    return this.everything.within(box);
  }

  /** Rays follow the rooms themselves, and need only the solids. */
  piecesAlong(from: Vec, to: Vec): readonly Block[] {
    return this.solidsOnly.along(from, to);
  }
}
