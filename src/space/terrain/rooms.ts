import { compareText } from '../../ecs/index.ts';
import { Grid } from '../collision/grid.ts';
import type { RayIntersection } from '../collision/polyhedra.ts';
import { EPSILON, expandBox, type Box } from '../math/box.ts';
import { expandPrism, prismContains, prismMeetsBox, prismWidth, type Prism } from '../math/prism.ts';
import { UP, addScaled, subtract, vec, type Vec } from '../math/vector.ts';
import { carvePrism, cutsPrism, largestFirst } from './carve-prisms.ts';
import { JOIN_GAP } from './contact.ts';
import { portalsBetween, type Cell, type Portal } from './portal.ts';
import type { Room } from './room.ts';

/** Where a line leaves the air, and the last room that it was in. */
export interface RoomExit extends RayIntersection {
  readonly room: Room | undefined;
}

interface LinkedCell extends Cell {
  readonly portals: Portal[];
  readonly neighbours: LinkedCell[];
}

const MAX_PLAIN_OVERLAPS = 8;
/** The widest piece of rock, in metres, that can lie between two joined rooms. It allows for rounding. */
const MAX_SLIVER = 1.02 * JOIN_GAP;

const isWithinGap = (cell: Prism, point: Vec): boolean => prismContains(cell, point, JOIN_GAP);

/** The rooms of a level, as a graph of convex cells and the portals between them. */
export class Rooms {
  /** Smallest first, and then by id: the first that holds a point is the room that the point is in. */
  readonly all: readonly Room[];
  /** The portals between different rooms. */
  readonly portals: readonly Portal[];
  private readonly grid = new Grid<LinkedCell>();
  private readonly ranks = new Map<Room, number>();
  private readonly portalsByRoom = new Map<Room, Portal[]>();
  /**
   * Rooms that overlap many others. If they were carved like the rest, the number of wall pieces would grow cubically.
   */
  private readonly crowded: ReadonlySet<Room>;

  constructor(rooms: readonly Room[]) {
    // Volumes are compared in whole cubic millimetres, so that rounding never breaks a tie.
    const volume = (room: Room): number => Math.round(room.volume * 1e9);
    this.all = rooms.toSorted((a, b) => volume(a) - volume(b) || compareText(a.id, b.id));
    const portals: Portal[] = [];
    for (const room of this.all) {
      this.ranks.set(room, this.ranks.size);
      this.portalsByRoom.set(room, []);
      for (const part of room.parts) portals.push(...this.addCell(room, part));
    }
    this.portals = portals;
    const overlaps = (room: Room): number => this.portalsOf(room).filter(({ normal }) => !normal).length;
    this.crowded = new Set(this.all.filter((room) => overlaps(room) > MAX_PLAIN_OVERLAPS));
  }

  /** Joins a new cell to those before it, and returns its portals to other rooms. */
  private addCell(room: Room, { corners, sides, bounds }: Prism): Portal[] {
    const cell: LinkedCell = { corners, sides, bounds, room, portals: [], neighbours: [] };
    for (const other of this.grid.within(bounds)) {
      const portals = portalsBetween(other, cell);
      if (portals.length === 0) continue;
      cell.neighbours.push(other);
      other.neighbours.push(cell);
      for (const side of [cell, other]) {
        side.portals.push(...portals);
        if (other.room !== room) this.portalsByRoom.get(side.room)?.push(...portals);
      }
    }
    this.grid.insert(cell, expandBox(bounds, JOIN_GAP));
    return cell.portals.filter(({ rooms }) => rooms[0] !== rooms[1]);
  }

  /** The cells that touch or overlap a box, those of the smallest room first. */
  cellsNear(box: Box): Cell[] {
    return this.grid.within(box).filter((cell) => prismMeetsBox(cell, box));
  }

  /** The rooms that touch or overlap a box, smallest first. */
  intersecting(box: Box): Room[] {
    const rooms: Room[] = [];
    for (const cell of this.grid.within(box))
      if (rooms.at(-1) !== cell.room && prismMeetsBox(cell, box)) rooms.push(cell.room);
    return rooms;
  }

  /** The cell that holds a point. A point in the hair's breadth between two joined rooms is in one of them. */
  cellAt(point: Vec): Cell | undefined {
    return this.grid.at(point, prismContains) ?? this.grid.at(point, isWithinGap);
  }

  at(point: Vec): Room | undefined {
    return this.cellAt(point)?.room;
  }

  /** Whether a point lies on the open top of a sky room, and not under something that overhangs in it. */
  isOpenSkyAt(point: Vec, room = this.at(point)): boolean {
    return !!room?.sky && point.y > room.bounds.max.y - 10 * JOIN_GAP;
  }

  /** The portals from a room to other rooms. */
  portalsOf(room: Room): readonly Portal[] {
    return this.portalsByRoom.get(room) ?? [];
  }

  /** Whether a room comes before another in `all`. */
  isSmaller(room: Room, other: Room): boolean {
    return (this.ranks.get(room) ?? 0) < (this.ranks.get(other) ?? 0);
  }

  isCrowded(room: Room): boolean {
    return this.crowded.has(room);
  }

  /** Subtracts holes from a prism at a room, in an order that suits the room. */
  carve(room: Room, prism: Prism, holes: readonly Prism[]): Prism[] {
    return carvePrism(prism, holes, this.crowded.has(room) ? largestFirst : undefined);
  }

  /**
   * The solid matter within `thickness` of a room. The prisms of different cells may overlap.
   * @param holesIn Gives the prisms to leave out of a box, which must include the air of the rooms there.
   * @param hasShell Tests which other rooms get a shell too.
   */
  shellOf(
    room: Room,
    thickness: number,
    holesIn: (box: Box) => readonly Prism[],
    hasShell = (_other: Room): boolean => true,
  ): Prism[] {
    return room.parts.flatMap((part) => {
      // Crowded rooms share nearly all their matter, so each leaves out what those before it have covered.
      const covers = (cell: Cell): boolean =>
        this.crowded.has(cell.room) && this.isSmaller(cell.room, room) && cutsPrism(cell, part) && hasShell(cell.room);
      const covered = this.crowded.has(room) ? this.cellsNear(part.bounds).filter(covers) : [];
      const outer = expandPrism(part, thickness);
      const holes = [part, ...holesIn(outer.bounds), ...covered.map((cell) => expandPrism(cell, thickness))];
      return this.carve(room, outer, holes).filter(
        (piece) => Math.min(prismWidth(piece), piece.bounds.max.y - piece.bounds.min.y) > MAX_SLIVER,
      );
    });
  }

  /**
   * Traces a segment from cell to cell, and returns where it leaves the air. It is exact, so no ray slips through a
   * seam.
   */
  exit(from: Vec, to: Vec): RoomExit | undefined {
    const first = this.grid.at(from, prismContains);
    if (first && prismContains(first, to)) return undefined;
    const delta = subtract(to, from);
    let candidates: readonly LinkedCell[] = this.grid.within({ min: from, max: from });
    let last: LinkedCell | undefined;
    for (let fraction = 0; ; candidates = last.neighbours) {
      const before = fraction;
      const point = addScaled(from, delta, before);
      for (const cell of candidates) {
        if (!prismContains(cell, point, JOIN_GAP)) continue;
        if (prismContains(cell, to)) return undefined;
        const exitAt = exitFraction(cell, from, delta);
        if (last && exitAt <= fraction) continue;
        fraction = exitAt;
        last = cell;
      }
      if (!last) return { fraction, normal: UP, room: undefined };
      if (fraction === before) return { fraction, normal: exitNormal(last, from, delta), room: last.room };
    }
  }
}

/** The fraction of a segment at which it reaches a prism's floor or ceiling. */
function verticalExit({ bounds }: Prism, from: Vec, delta: Vec): number {
  return Math.abs(delta.y) < EPSILON ? Infinity : ((delta.y > 0 ? bounds.max.y : bounds.min.y) - from.y) / delta.y;
}

function sideExit({ x, z, offset }: Prism['sides'][number], from: Vec, delta: Vec): number {
  const speed = x * delta.x + z * delta.z;
  return speed < EPSILON ? Infinity : (offset - x * from.x - z * from.z) / speed;
}

/** The fraction of a segment, from 0 to 1, at which it leaves a prism. */
function exitFraction(prism: Prism, from: Vec, delta: Vec): number {
  let nearest = Math.min(1, verticalExit(prism, from, delta));
  for (const side of prism.sides) nearest = Math.min(nearest, sideExit(side, from, delta));
  return Math.max(0, nearest);
}

/** The inward normal of the face through which a segment leaves a prism. */
function exitNormal(prism: Prism, from: Vec, delta: Vec): Vec {
  let nearest = verticalExit(prism, from, delta);
  let normal = vec(0, delta.y > 0 ? -1 : 1, 0);
  for (const side of prism.sides) {
    const fraction = sideExit(side, from, delta);
    if (fraction >= nearest) continue;
    nearest = fraction;
    normal = vec(0 - side.x, 0, 0 - side.z);
  }
  return normal;
}
