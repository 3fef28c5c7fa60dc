import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Grid, type Finder } from '../collision/grid.ts';
import { Hull } from '../collision/hull.ts';
import { grow, type Box } from '../math/box.ts';
import { UP, type Vec } from '../math/vector.ts';
import { WorkMeter } from '../work/work-meter.ts';
import { Rooms, type Room } from './rooms.ts';
import { hullsOf, type Solid } from './solids.ts';

/** Metres of wall that collisions know of. Nothing moves that far in a tick. */
const SHELL = 1;

/** What stands in someone's way: an entity's body, part of a solid or, with neither, of the walls round the rooms. */
export interface Obstacle {
  readonly hull: Hull;
  readonly solid: Solid | undefined;
  readonly entity: Entity;
  /** Its place in the one order in which those of its kind are tried. */
  readonly rank: number;
}

/** A piece of matter that never moves. */
export type Block = Obstacle;

export interface Moon {
  /** A unit vector that points at it. */
  readonly direction: Vec;
  /** The light, from 0 to 1, where it shines. */
  readonly brightness: number;
}

/** The fixed part of a level. It never changes, so any number of worlds can share one. */
export class Terrain {
  readonly rooms: Rooms;
  /** The parts of the solids. */
  readonly pieces: readonly Block[];
  readonly meter = new WorkMeter();
  private readonly everything = new Grid<Block>(this.meter);
  private readonly solidsOnly = new Grid<Block>(this.meter);

  constructor(
    rooms: readonly Room[],
    readonly solids: readonly Solid[],
    readonly moon: Moon = { direction: UP, brightness: 0 },
  ) {
    this.rooms = new Rooms(rooms);
    const blocks = [
      ...this.rooms.all
        .flatMap((room) => this.wallsOf(room))
        .map((box) => ({ hull: Hull.ofBox(box), solid: undefined })),
      ...solids.flatMap((solid) => hullsOf(solid).map((hull) => ({ hull, solid }))),
    ].map(({ hull, solid }, rank) => ({ hull, solid, entity: NOBODY, rank }));
    this.pieces = blocks.filter(({ solid }) => solid);
    for (const block of blocks) this.everything.insert(block, block.hull.bounds);
    for (const block of this.pieces) this.solidsOnly.insert(block, block.hull.bounds);
  }

  private wallsOf(room: Room): Box[] {
    const others = this.rooms.meeting(grow(room.box, SHELL)).filter((other) => other !== room);
    return this.rooms.shellOf(
      room,
      SHELL,
      [room, ...others].map(({ box }) => box),
    );
  }

  blocksWithin(box: Box): Block[] {
    return this.everything.within(box);
  }

  /** Rays follow the rooms themselves, and need only the solids. */
  get solidPieces(): Finder<Block> {
    return this.solidsOnly;
  }

  hasSolidOn(from: Vec, to: Vec): boolean {
    return this.solidsOnly.along(from, to).some(({ hull }) => hull.ray(from, to));
  }
}
