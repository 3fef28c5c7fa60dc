import { compareText } from '../../ecs/index.ts';
import { Grid } from '../collision/grid.ts';
import type { RayIntersection } from '../collision/polyhedra.ts';
import {
  EPSILON,
  centreOf,
  containsPoint,
  expandBox,
  intersectionOf,
  intersects,
  sizeOf,
  volumeOf,
  type Box,
} from '../math/box.ts';
import { clamp } from '../math/scalar.ts';
import { AXES, UP, ZERO, addScaled, subtract, vec, withAxis, type Axis, type Vec } from '../math/vector.ts';
import { carveAll, cutsBox, largestFirst } from './carve.ts';

/** A camera position and direction, with angles in degrees. */
export interface Viewpoint {
  readonly eye: Vec;
  readonly yaw: number;
  readonly pitch: number;
}

/**
 * A box of air carved out of the solid world (rule F1 in docs/modding/levels.md). Its materials and style are keys into
 * the level's art.
 */
export interface Room {
  readonly id: string;
  /** The room's name on the map. A named room is called a place. */
  readonly name?: string;
  /** The best camera pose for a picture of the room. */
  readonly view?: Viewpoint;
  readonly box: Box;
  /** Whether it is open to the sky. The ceiling still collides, but is not drawn and lets moonlight in. */
  readonly sky: boolean;
  /** The ambient light level, from 0 to 1. */
  readonly ambient: number;
  /** How thick its fog is, and how hard rain falls from its sky: each from 0 to 1. */
  readonly fog: number;
  readonly rain: number;
  /** As "#rrggbb". */
  readonly ambientColour: string;
  readonly fogColour: string;
  readonly style: string;
  readonly floor: string;
  readonly walls: string;
  readonly ceiling: string;
  /** Sounds that play in it in place of the usual ones; empty for silence. */
  readonly tone?: string;
  readonly music?: string;
}

/** Where two rooms are joined: a flat box if they touch, and their overlap otherwise. */
export interface Portal {
  readonly rooms: readonly [Room, Room];
  readonly box: Box;
  readonly centre: Vec;
}

/** A rectangle of floor, wall or ceiling, as a flat box. Its normal points into the room. */
export interface Face {
  readonly room: Room;
  readonly box: Box;
  readonly axis: Axis;
  readonly normal: Vec;
}

/** Where a line leaves the air, and the last room that it was in. */
export interface RoomExit extends RayIntersection {
  readonly room: Room | undefined;
}

const MAX_PLAIN_OVERLAPS = 8;

/** The rooms of a level, with the portals, faces and collision shells that are derived from them. */
export class Rooms {
  /** Smallest first, and then by id: the first that holds a point is the room that the point is in. */
  readonly all: readonly Room[];
  readonly portals: readonly Portal[];
  private readonly grid = new Grid<Room>();
  private readonly ranks = new Map<Room, number>();
  private readonly portalsByRoom = new Map<Room, Portal[]>();
  private readonly neighbours = new Map<Room, Room[]>();
  /**
   * Rooms that overlap many others. If they were carved like the rest, the number of wall pieces would grow cubically.
   */
  private readonly crowded: ReadonlySet<Room>;

  constructor(rooms: readonly Room[]) {
    // Volumes are compared in whole cubic millimetres, so that rounding never breaks a tie.
    const volume = (room: Room): number => Math.round(volumeOf(room.box) * 1e9);
    this.all = rooms.toSorted((a, b) => volume(a) - volume(b) || compareText(a.id, b.id));
    const portals: Portal[] = [];
    for (const room of this.all) {
      this.ranks.set(room, this.ranks.size);
      this.portalsByRoom.set(room, []);
      for (const other of this.intersecting(room.box)) {
        const box = intersectionOf(room.box, other.box);
        if (AXES.filter((axis) => sizeOf(box)[axis] > EPSILON).length < 2) continue;
        const portal: Portal = { rooms: [other, room], box, centre: centreOf(box) };
        portals.push(portal);
        for (const side of portal.rooms) this.portalsByRoom.get(side)?.push(portal);
      }
      this.grid.insert(room, room.box);
    }
    this.portals = portals;
    for (const room of this.all)
      this.neighbours.set(
        room,
        this.portalsOf(room).map(({ rooms: [one, other] }) => (one === room ? other : one)),
      );
    const overlaps = (room: Room): number =>
      this.portalsOf(room).filter(({ rooms: [one, other] }) => cutsBox(one.box, other.box)).length;
    this.crowded = new Set(this.all.filter((room) => overlaps(room) > MAX_PLAIN_OVERLAPS));
  }

  /** The rooms that touch or overlap a box, smallest first. */
  intersecting(box: Box): Room[] {
    return this.grid.within(box);
  }

  at(point: Vec): Room | undefined {
    return this.grid.at(point);
  }

  portalsOf(room: Room): readonly Portal[] {
    return this.portalsByRoom.get(room) ?? [];
  }

  /** The room's sides, less the openings. Where two rooms share a surface, it belongs to the smaller. */
  facesOf(room: Room): Face[] {
    const others = this.intersecting(room.box).filter((other) => other !== room);
    return AXES.flatMap((axis) =>
      (['min', 'max'] as const).flatMap((side) => {
        const level = room.box[side][axis];
        const inward = side === 'min' ? 1 : -1;
        const plane = { min: withAxis(room.box.min, axis, level), max: withAxis(room.box.max, axis, level) };
        const holes = others
          .filter((other) => {
            const beyond = (level - other.box[side][axis]) * inward;
            return intersects(plane, other.box) && (beyond > EPSILON || this.rank(other) < this.rank(room));
          })
          .map(({ box }) => ({ min: withAxis(box.min, axis, level - 1), max: withAxis(box.max, axis, level + 1) }));
        const normal = withAxis(ZERO, axis, inward);
        return this.carve(room, plane, holes).map((box) => ({ room, box, axis, normal }));
      }),
    );
  }

  /**
   * The solid matter within `thickness` of a room, as boxes. The boxes of different rooms may overlap.
   * @param holes The boxes to leave out, which must include the air of the nearby rooms.
   * @param hasShell Tests which other rooms get a shell too.
   */
  shellOf(room: Room, thickness: number, holes: readonly Box[], hasShell = (_other: Room): boolean => true): Box[] {
    // Crowded rooms share nearly all their matter, so each leaves out what those before it have covered.
    const covers = (other: Room): boolean =>
      this.crowded.has(other) && this.rank(other) < this.rank(room) && cutsBox(other.box, room.box) && hasShell(other);
    const covered = this.crowded.has(room) ? this.intersecting(room.box).filter(covers) : [];
    return this.carve(room, expandBox(room.box, thickness), [
      ...holes,
      ...covered.map(({ box }) => expandBox(box, thickness)),
    ]);
  }

  /**
   * Traces a segment from room to room, and returns where it leaves the air. It is exact, so no ray slips through a
   * seam.
   */
  exit(from: Vec, to: Vec): RoomExit | undefined {
    const first = this.at(from);
    if (first && containsPoint(first.box, to)) return undefined;
    const delta = subtract(to, from);
    let candidates: readonly Room[] = this.intersecting({ min: from, max: from });
    let last: Room | undefined;
    for (let fraction = 0; ; candidates = this.neighbours.get(last) ?? []) {
      const before = fraction;
      const point = addScaled(from, delta, before);
      for (const room of candidates) {
        if (!containsPoint(room.box, point)) continue;
        if (containsPoint(room.box, to)) return undefined;
        const exitAt = exitFraction(room.box, from, delta);
        if (exitAt <= fraction && fraction !== 0) continue;
        fraction = exitAt;
        last = room;
      }
      if (!last) return { fraction, normal: UP, room: candidates[0] };
      if (fraction === before) return { fraction, normal: exitNormal(last.box, from, delta), room: last };
    }
  }

  private carve(room: Room, box: Box, holes: readonly Box[]): Box[] {
    return carveAll(box, holes, this.crowded.has(room) ? largestFirst : undefined);
  }

  private rank(room: Room): number {
    return this.ranks.get(room) ?? 0;
  }
}

/** The fraction of a segment at which it reaches a box's side, along one axis. */
const fractionToSide = (min: number, max: number, from: number, delta: number): number =>
  Math.abs(delta) < EPSILON ? Infinity : ((delta > 0 ? max : min) - from) / delta;

/** The fraction of a segment, from 0 to 1, at which it leaves a box. */
function exitFraction({ min, max }: Box, from: Vec, delta: Vec): number {
  const x = fractionToSide(min.x, max.x, from.x, delta.x);
  const y = fractionToSide(min.y, max.y, from.y, delta.y);
  const z = fractionToSide(min.z, max.z, from.z, delta.z);
  return clamp(Math.min(x, y, z), 0, 1);
}

/** The inward normal of the side through which a segment leaves a box. */
function exitNormal({ min, max }: Box, from: Vec, delta: Vec): Vec {
  const x = fractionToSide(min.x, max.x, from.x, delta.x);
  const y = fractionToSide(min.y, max.y, from.y, delta.y);
  const z = fractionToSide(min.z, max.z, from.z, delta.z);
  if (x <= y && x <= z && x < Infinity) return vec(-Math.sign(delta.x), 0, 0);
  return y <= z ? vec(0, -Math.sign(delta.y), 0) : vec(0, 0, -Math.sign(delta.z));
}
