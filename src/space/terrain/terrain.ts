import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Grid, type ReadonlyGrid } from '../collision/grid.ts';
import { Hull } from '../collision/hull.ts';
import { expandBox, type Box } from '../math/box.ts';
import { prismContains } from '../math/prism.ts';
import { UP, addScaled, dot, raise, type Vec } from '../math/vector.ts';
import { WorkMeter } from '../work/work-meter.ts';
import { envelopeOf, isBuilding } from './buildings.ts';
import { HeightField } from './height-field.ts';
import type { Horizon } from './horizon.ts';
import type { Extrusion, Room } from './room.ts';
import { Rooms } from './rooms.ts';
import { hullsOf, type Solid } from './solids.ts';
import { structureOf, type StructurePiece } from './structure.ts';

/** The thickness in metres of the collision walls round a room. Nothing moves that far in a tick. */
const SHELL_THICKNESS = 1;
/** A point this many metres from a hull still lies on it. It allows for a walker who stands on a slope. */
const ON_SLOPE = 0.25;
/** The same for a wall or a ceiling. */
const ON_FACE = 0.02;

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
  /** The convex pieces of the solids, apart from ground. */
  readonly pieces: readonly TerrainBlock[];
  /** The convex pieces of shaped ceilings, roofs and tapering walls. They belong to no solid. */
  readonly structureBlocks: readonly TerrainBlock[];
  readonly grounds: readonly HeightField[];
  readonly meter = new WorkMeter();
  private readonly everything = new Grid<TerrainBlock>(this.meter);
  private readonly solidsOnly = new Grid<TerrainBlock>(this.meter);
  private readonly structure = new Grid<StructurePiece>();
  private readonly envelopes = new Grid<{ envelope: Extrusion; material: string }>();
  private readonly groundGrid = new Grid<HeightField>(this.meter);

  constructor(
    rooms: readonly Room[],
    readonly solids: readonly Solid[],
    readonly moon: Moon = { direction: UP, brightness: 0 },
    readonly horizon: Horizon = [],
  ) {
    this.rooms = new Rooms(rooms);
    const structure = this.rooms.all.flatMap((room) => structureOf(this.rooms, room));
    for (const piece of structure) this.structure.insert(piece, piece.hull.bounds);
    // Where two outer walls lie in one plane, the larger building's is drawn, so it comes first.
    for (const building of this.rooms.all.filter(isBuilding).toReversed()) {
      const envelope = envelopeOf(building);
      this.envelopes.insert({ envelope, material: building.exterior.material }, envelope.bounds);
    }
    const blocks = [
      ...this.rooms.all
        .flatMap((room) => this.rooms.shellOf(room, SHELL_THICKNESS, (box) => this.rooms.cellsNear(box)))
        .map((prism) => ({ hull: Hull.ofPrism(prism), solid: undefined })),
      ...solids.flatMap((solid) => hullsOf(solid).map((hull) => ({ hull, solid }))),
      ...structure.map(({ hull }) => ({ hull, solid: undefined })),
    ].map(({ hull, solid }, rank) => ({ hull, solid, entity: NOBODY, rank }));
    this.pieces = blocks.filter(({ solid }) => solid);
    for (const block of blocks) this.everything.insert(block, block.hull.bounds);
    this.structureBlocks = blocks.slice(blocks.length - structure.length);
    for (const block of [...this.pieces, ...this.structureBlocks]) this.solidsOnly.insert(block, block.hull.bounds);
    this.grounds = solids.flatMap((solid) => (solid.shape === 'ground' ? new HeightField(solid, this.meter) : []));
    for (const field of this.grounds) this.groundGrid.insert(field, field.bounds);
  }

  /** All the terrain near a box, with a block for each triangle of ground. Keep the box small where there is ground. */
  blocksWithin(box: Box): TerrainBlock[] {
    const blocks = this.builtWithin(box);
    for (const field of this.groundsWithin(box))
      for (const hull of field.hullsWithin(box))
        blocks.push({ hull, solid: field.solid, entity: NOBODY, rank: Infinity });
    return blocks;
  }

  /** The walls and solids near a box, without any ground. */
  builtWithin(box: Box): TerrainBlock[] {
    return this.everything.within(box);
  }

  groundsWithin(box: Box): readonly HeightField[] {
    return this.grounds.length === 0 ? this.grounds : this.groundGrid.within(box);
  }

  /** The height fields that a segment may hit. */
  groundsAlong(from: Vec, to: Vec): readonly HeightField[] {
    return this.grounds.length === 0 ? this.grounds : this.groundGrid.along(from, to);
  }

  /** The grid of `pieces` and `structureBlocks`. Rays need no wall blocks, because they are traced through the rooms themselves. */
  get solidPieces(): ReadonlyGrid<TerrainBlock> {
    return this.solidsOnly;
  }

  hasSolidOn(from: Vec, to: Vec): boolean {
    return this.solidsOnly.along(from, to).some(({ hull }) => hull.ray(from, to)) || this.hasGroundOn(from, to);
  }

  /**
   * Whether a solid lies in the way of a sound. Ceilings and roofs do not count, because sound follows them.
   * @param overGround The segment is tested against ground as if it were this many metres higher.
   */
  mufflesSound(from: Vec, to: Vec, overGround: number): boolean {
    return (
      this.solidsOnly.along(from, to).some(({ hull, solid }) => solid && hull.ray(from, to)) ||
      this.hasGroundOn(raise(from, overGround), raise(to, overGround))
    );
  }

  private hasGroundOn(from: Vec, to: Vec): boolean {
    return this.groundsAlong(from, to).some((field) => field.ray(from, to));
  }

  /** The material of the shaped ceiling, roof or outer wall that a point lies on, if it lies on one. */
  structureMaterialAt(point: Vec, normal: Vec): string | undefined {
    const slack = normal.y > 0.5 ? ON_SLOPE : ON_FACE;
    const near = expandBox({ min: point, max: point }, slack);
    const piece = this.structure
      .within(near)
      .findLast(({ hull }) => hull.planes.every((plane) => dot(plane.normal, point) < plane.offset + slack));
    if (piece) return piece.material;
    const [behind, before] = [addScaled(point, normal, -ON_FACE), addScaled(point, normal, ON_FACE)];
    if (!this.rooms.at(before)?.sky) return undefined;
    const holds = ({ parts }: Extrusion, at: Vec): boolean => parts.some((part) => prismContains(part, at));
    return this.envelopes.within(near).find(({ envelope }) => holds(envelope, behind) && !holds(envelope, before))
      ?.material;
  }
}
