import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import type { Bodies } from '../collision/bodies.ts';
import type { GridEntry } from '../collision/grid-cell.ts';
import { Grid } from '../collision/grid.ts';
import type { Hull } from '../collision/hull.ts';
import { EPSILON, boundsOf, expandBox, type Box } from '../math/box.ts';
import { distance, dot, mix, vec, type Vec } from '../math/vector.ts';
import { Barrier } from '../placement.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { Liquid } from './properties.ts';

/** A shut door counts as this many metres wider and thicker, so that the cracks round it hold. */
const SEAL = 0.03;
/** Air that is lower than this, in metres, holds no fluid. */
const MIN_HEADROOM = 0.03;

/** A point this many metres inside a wall or the seal of a door still counts as beside it. */
const MAX_BURIED = 0.05;

/** A vertical stretch of air. */
export interface AirGap {
  readonly bottom: number;
  readonly top: number;
  /** Whether its bottom is the surface of deep water. */
  readonly isAfloat: boolean;
}

interface Obstruction {
  readonly hull: Hull;
  readonly isWater: boolean;
}

/** Where a segment is inside a hull whose upright faces are moved out by `margin`, as two fractions. */
function clipSegment({ planes }: Hull, from: Vec, to: Vec, margin: number): readonly [number, number] | undefined {
  let [enter, leave] = [0, 1];
  for (const { normal, offset } of planes) {
    const moved = offset + (Math.abs(normal.y) < 0.7 ? margin : EPSILON);
    const [start, end] = [dot(normal, from) - moved, dot(normal, to) - moved];
    if (start > 0 && end > 0) return undefined;
    if (start > 0) enter = Math.max(enter, start / (start - end));
    else if (end > 0) leave = Math.min(leave, start / (start - end));
  }
  return leave > enter ? [enter, leave] : undefined;
}

/** What holds fluids: the terrain, each shut `Barrier`, and deep water. No query is charged to the work budget. */
export class Obstructions {
  private readonly known = new Map<Hull, GridEntry<Obstruction>>();
  private readonly grid = new Grid<Obstruction>();
  private watched = new Set<Entity>();
  private structuralCursor = -1;
  private valueCursor = -1;
  private readonly listeners: ((changed: Box) => void)[] = [];

  constructor(
    private readonly world: ReadonlyWorld,
    private readonly terrain: Terrain,
    private readonly bodies: Bodies,
    private readonly unmetered: <T>(work: () => T) => T,
  ) {}

  /** @param listener Hears of each box in which an obstruction has come or gone. */
  onChange(listener: (changed: Box) => void): void {
    this.listeners.push(listener);
  }

  sync(): void {
    const { world, bodies, known } = this;
    if (!this.isStale()) return;
    this.watched = new Set([...world.all(Barrier), ...world.all(Liquid)]);
    const present = new Map<Hull, boolean>();
    for (const entity of world.all(Barrier)) {
      const body = bodies.of(entity);
      if (body?.hull && body.barrier) present.set(body.hull, false);
    }
    for (const entity of world.all(Liquid)) {
      const hull = bodies.of(entity)?.hull;
      if (hull) present.set(hull, true);
    }
    const changed: Box[] = [];
    for (const [hull, entry] of known) {
      if (present.get(hull) === entry.item.isWater) continue;
      known.delete(hull);
      this.grid.remove(entry);
      changed.push(entry.bounds);
    }
    for (const [hull, isWater] of present) {
      if (known.has(hull)) continue;
      // A turned door's corners move out by more than its faces.
      const bounds = expandBox(hull.bounds, 2 * SEAL);
      known.set(hull, this.grid.insert({ hull, isWater }, bounds));
      changed.push(bounds);
    }
    for (const box of changed) for (const listener of this.listeners) listener(box);
  }

  /** Reads the World's logs, to learn whether any barrier or deep water may have changed. */
  private isStale(): boolean {
    const { world, watched } = this;
    const { structuralChanges, valueChanges } = world;
    if (this.structuralCursor === structuralChanges.end && this.valueCursor === valueChanges.end) return false;
    const [reshaped, moved] = [structuralChanges.since(this.structuralCursor), valueChanges.since(this.valueCursor)];
    this.structuralCursor = structuralChanges.end;
    this.valueCursor = valueChanges.end;
    if (!reshaped || !moved || moved.some((entity) => watched.has(entity))) return true;
    return reshaped.some((entity) => watched.has(entity) || world.has(entity, Barrier) || world.has(entity, Liquid));
  }

  /** The stretches of air above one point of the plan, lowest first. */
  airAt(x: number, z: number): AirGap[] {
    const line = { min: vec(x, -Infinity, z), max: vec(x, Infinity, z) };
    const cells = this.terrain.rooms.cellsNear(expandBox(line, 0.001));
    let gaps: AirGap[] = [];
    for (const { bounds } of cells.toSorted((a, b) => a.bounds.min.y - b.bounds.min.y)) {
      const last = gaps.at(-1);
      if (!last || bounds.min.y > last.top + 0.001)
        gaps.push({ bottom: bounds.min.y, top: bounds.max.y, isAfloat: false });
      else gaps[gaps.length - 1] = { ...last, top: Math.max(last.top, bounds.max.y) };
    }
    if (gaps.length === 0) return gaps;
    const [low, high] = [vec(x, gaps[0].bottom - 1, z), vec(x, gaps[gaps.length - 1].top + 1, z)];
    const fill = (bottom: number, top: number, isAfloat: boolean): void => {
      gaps = gaps.flatMap((gap) => {
        if (top <= gap.bottom || bottom >= gap.top) return gap;
        return [
          { ...gap, top: bottom },
          { bottom: top, top: gap.top, isAfloat },
        ].filter((part) => part.top > part.bottom);
      });
    };
    const fillHull = (hull: Hull, margin: number): void => {
      const inside = clipSegment(hull, low, high, margin);
      if (inside) fill(mix(low, high, inside[0]).y, mix(low, high, inside[1]).y, false);
    };
    const bodies = this.grid.within(line);
    for (const { hull } of this.unmetered(() => this.terrain.solidPieces.within(line))) fillHull(hull, EPSILON);
    const column = { min: low, max: high };
    const triangles = (): Hull[] => this.terrain.groundsWithin(column).flatMap((ground) => ground.hullsWithin(column));
    for (const hull of this.unmetered(triangles)) fillHull(hull, EPSILON);
    for (const { hull, isWater } of bodies) if (!isWater) fillHull(hull, SEAL);
    for (const { hull, isWater } of bodies) {
      const { min, max } = hull.bounds;
      if (isWater && x >= min.x && x <= max.x && z >= min.z && z <= max.z) fill(min.y, max.y, true);
    }
    return gaps.filter(({ bottom, top }) => top - bottom >= MIN_HEADROOM);
  }

  /** The fraction of a segment at which a wall or a solid stops it. It is infinite if none does. */
  firstHitOnTerrain(from: Vec, to: Vec): number {
    const bounds = boundsOf([from, to]);
    let first = this.terrain.rooms.exit(from, to)?.fraction ?? Infinity;
    for (const { hull } of this.unmetered(() => this.terrain.solidPieces.within(bounds)))
      first = Math.min(first, hull.ray(from, to)?.fraction ?? Infinity);
    this.unmetered(() => {
      for (const ground of this.terrain.groundsAlong(from, to))
        first = Math.min(first, ground.ray(from, to)?.fraction ?? Infinity);
    });
    return first;
  }

  /** The fraction of a segment at which a wall, a solid or a shut barrier stops it, or undefined if none does. */
  firstHit(from: Vec, to: Vec): number | undefined {
    let first = this.firstHitOnTerrain(from, to);
    for (const { hull, isWater } of this.grid.within(boundsOf([from, to])))
      if (!isWater) first = Math.min(first, clipSegment(hull, from, to, SEAL)?.[0] ?? Infinity);
    return first === Infinity ? undefined : first;
  }

  /**
   * The first of some places from which a point can be seen. The point may lie just inside a wall, as where a flask has
   * burst. Then it is the first from which the view ends near the point.
   * @param lineOf The line from a place to the point.
   */
  firstInSight<T>(places: readonly T[], lineOf: (place: T) => readonly [Vec, Vec]): T | undefined {
    const hiddenBy = (place: T): number => {
      const [from, to] = lineOf(place);
      return (1 - (this.firstHit(from, to) ?? 1)) * distance(from, to);
    };
    return places.find((each) => hiddenBy(each) < 10 * EPSILON) ?? places.find((each) => hiddenBy(each) < MAX_BURIED);
  }

  /** Whether a shut barrier lies on a line, whatever the terrain does. */
  isBarred(a: Vec, b: Vec): boolean {
    return this.grid.within(boundsOf([a, b])).some(({ hull, isWater }) => !isWater && clipSegment(hull, a, b, SEAL));
  }

  isInDeepWater(point: Vec): boolean {
    return this.grid.within({ min: point, max: point }).some(({ hull, isWater }) => isWater && hull.contains(point));
  }

  /** Whether a line is open. The ends are put in a fixed order, so that rounding gives one answer for both ways. */
  isOpen(a: Vec, b: Vec): boolean {
    const isForward = (a.x - b.x || a.z - b.z || a.y - b.y) < 0;
    return (isForward ? this.firstHit(a, b) : this.firstHit(b, a)) === undefined;
  }
}
