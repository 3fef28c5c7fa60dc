import FlatQueue from 'flatqueue';
import { NOBODY, type Entity } from '../../ecs/index.ts';
import { closestPointOnBody, type Body } from '../../space/collision/body.ts';
import { boundsOf, expandBox } from '../../space/math/box.ts';
import { cornerAfter } from '../../space/math/polygon.ts';
import { boundsOver } from '../../space/math/prism.ts';
import { clamp, log10 } from '../../space/math/scalar.ts';
import { addScaled, atHeight, distance, dot, flatDistance, mix, subtract, type Vec } from '../../space/math/vector.ts';
import { Barrier, positionOf } from '../../space/placement.ts';
import type { Space } from '../../space/space.ts';
import { closestInAperture, type Aperture, type Cell, type Portal } from '../../space/terrain/portal.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Muffling } from './properties.ts';

/** The dB that a path loses, once, if pillars, galleries or other solids stand in it. */
const SOLID_LOSS = 4;
/** Sound bends over ground that stands no more than this many metres into its path. */
const GROUND_CLEARANCE = 0.75;
/**
 * Distances in metres: how near a shut door an ear must be to listen through it, and how near an open door's frame a
 * path must pass to count as going through it.
 */
const EAR_TO_DOOR = 0.5;
const THROUGH_DOOR = 0.6;
/** Metres by which a path keeps off the edges of an opening, so that it meets the door in that opening. */
const EDGE_MARGIN = 0.15;
/** A tie-break in dB a metre. Nothing is lost within the first metre, and this makes the shorter path win there too. */
const TIE_BREAK = 1e-9;
/** After this many crossings, only the first path into each cell is followed. Many overlapping rooms give millions. */
const MAX_ENQUEUED = 20_000;

/** How a sound gets from one point to another. It is the same in both directions. */
export interface SoundPath {
  /** From the field's origin, through the openings, to the other end. */
  readonly points: readonly Vec[];
  readonly metres: number;
  /** dB lost to doors and solids. */
  readonly obstruction: number;
  /** The total loss in dB, relative to the level one metre from the source. */
  readonly loss: number;
}

/** A node of the search: the point where a path crosses a portal. */
interface Crossing {
  readonly portal: Portal | undefined;
  readonly point: Vec;
  readonly previous: Crossing | undefined;
  readonly metres: number;
  /** The dB that each door on the path costs. */
  readonly doors: ReadonlyMap<Entity, number>;
  readonly muffling: number;
  readonly loss: number;
  /** Whether the doors on the last leg have been counted. Most crossings are discarded before that is needed. */
  readonly hasDoorLoss: boolean;
}

/** The dB lost to distance alone, by the inverse-square law. */
export const distanceLoss = (metres: number): number => 20 * log10(Math.max(1, metres));
const priorityOf = ({ loss, metres }: Crossing): number => loss + TIE_BREAK * metres;

function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const each of numbers) total += each;
  return total;
}

/** Extends a path by one leg, ignoring any doors on that leg. */
function extend(previous: Crossing, point: Vec, portal: Portal | undefined): Crossing {
  const { doors, muffling } = previous;
  const metres = previous.metres + distance(previous.point, point);
  return {
    portal,
    point,
    previous,
    metres,
    doors,
    muffling,
    loss: distanceLoss(metres) + muffling,
    hasDoorLoss: false,
  };
}

const insets = new WeakMap<Portal, Aperture>();

/** An opening less its margin. Each corner moves along its two edges, by at most half of each, and so stays inside. */
function insetOf({ corners, bounds }: Portal): Aperture {
  const inset = corners.map((corner, index) => {
    const beside = new Set([cornerAfter(corners, index), corners[(index || corners.length) - 1]]);
    let moved = corner;
    for (const other of beside)
      moved = addScaled(moved, subtract(other, corner), Math.min(0.5, EDGE_MARGIN / flatDistance(corner, other)));
    return moved;
  });
  const margin = Math.min(EDGE_MARGIN, (bounds.max.y - bounds.min.y) / 2);
  return { corners: inset, bounds: boundsOver(inset, bounds.min.y + margin, bounds.max.y - margin) };
}

/** The point of an opening, clear of its edges, that is nearest to a given point. */
function inOpening(portal: Portal, point: Vec): Vec {
  let inset = insets.get(portal);
  if (!inset) insets.set(portal, (inset = insetOf(portal)));
  return closestInAperture(inset, point);
}

function nearestOnLine(from: Vec, to: Vec, point: Vec): Vec {
  const way = subtract(to, from);
  return mix(from, to, clamp(dot(subtract(point, from), way) / dot(way, way) || 0, 0, 1));
}

/**
 * Sound propagation from one point: Dijkstra's search over portals for the paths that lose the fewest dB. Both guards'
 * hearing and the player's audio use it. The search is lazy: it expands only as far as a query needs, and reads each
 * door's state at that time.
 */
export class SoundField {
  private readonly arrivals = new Map<Cell, Crossing[]>();
  private readonly crossed = new Set<Portal | undefined>();
  private readonly queue = new FlatQueue<Crossing>();
  private enqueued = 0;

  /** @param budget Paths that lose more dB than this are dropped. */
  constructor(
    private readonly space: Space,
    private readonly origin: Vec,
    private readonly budget: number,
  ) {
    this.enqueue({
      portal: undefined,
      point: origin,
      previous: undefined,
      metres: 0,
      doors: new Map(),
      muffling: 0,
      loss: 0,
      hasDoorLoss: true,
    });
  }

  /**
   * The best path to a point, or undefined if there is none within the budget.
   * @param ear Which end listens. That end hears through a door that it is next to.
   * @param maker The entity that makes the sound, which never blocks it.
   */
  to(end: Vec, ear: 'origin' | 'end', maker: Entity = NOBODY): SoundPath | undefined {
    const last = this.bestTo(end);
    if (!last) return undefined;
    const points = pullTaut(last);
    this.space.budget.charge(COST.update * points.length);
    const legs = points.slice(1).map((point, index) => [points[index], point] as const);
    const { world, bodies, terrain } = this.space;
    const doors = new Map(legs.flatMap(([from, to]) => this.doorsOn(from, to)));
    const listening = ear === 'end' ? end : this.origin;
    for (const [door, loss] of doors) {
      const body = bodies.of(door);
      const pressed = body && distance(closestPointOnBody(body, listening), listening) < EAR_TO_DOOR;
      if (door === maker) doors.delete(door);
      else if (pressed) doors.set(door, Math.min(loss, world.get(door, Muffling.listened)));
    }
    const isObstructed = legs.some(([from, to]) => terrain.mufflesSound(from, to, GROUND_CLEARANCE));
    const metres = sum(legs.map(([from, to]) => distance(from, to)));
    const obstruction = sum(doors.values()) + (isObstructed ? SOLID_LOSS : 0);
    return { points, metres, obstruction, loss: distanceLoss(metres) + obstruction };
  }

  /**
   * The cells that hold a point, with some tolerance: the point of an impact on a wall may lie just inside the wall.
   */
  private cellsAt(point: Vec): Cell[] {
    const { rooms } = this.space.terrain;
    const holding = rooms.cellsNear({ min: point, max: point });
    return holding.length > 0 ? holding : rooms.cellsNear(expandBox({ min: point, max: point }, 0.05));
  }

  private bestTo(end: Vec): Crossing | undefined {
    const cells = this.cellsAt(end);
    let best: Crossing | undefined;
    const consider = (arrival: Crossing): void => {
      const estimate = extend(arrival, end, undefined);
      const way = best && priorityOf(estimate) >= priorityOf(best) ? best : this.withDoors(estimate);
      if (!best || priorityOf(way) < priorityOf(best)) best = way;
    };
    for (const cell of cells) this.arrivals.get(cell)?.forEach(consider);
    while ((this.queue.peekValue() ?? Infinity) < (best ? priorityOf(best) : Infinity)) {
      const crossing = this.settleNext();
      if (crossing && this.cellsOf(crossing).some((cell) => cells.includes(cell))) consider(crossing);
    }
    return best;
  }

  /** Pops the next crossing, and returns it if it proves to be the best path to its portal. */
  private settleNext(): Crossing | undefined {
    const estimate = this.queue.pop();
    if (!estimate || this.crossed.has(estimate.portal)) return undefined;
    const crossing = this.withDoors(estimate);
    if (crossing.loss > estimate.loss) {
      this.enqueue(crossing);
      return undefined;
    }
    this.crossed.add(crossing.portal);
    for (const cell of this.cellsOf(crossing)) {
      if (this.enqueued > MAX_ENQUEUED && this.arrivals.has(cell)) continue;
      if (!this.arrivals.get(cell)?.push(crossing)) this.arrivals.set(cell, [crossing]);
      for (const portal of cell.portals) {
        if (!this.crossed.has(portal)) this.enqueue(extend(crossing, inOpening(portal, crossing.point), portal));
      }
    }
    return crossing;
  }

  private enqueue(crossing: Crossing): void {
    this.space.budget.charge(COST.portal);
    this.enqueued++;
    if (crossing.loss <= this.budget) this.queue.push(crossing, priorityOf(crossing));
  }

  private cellsOf({ portal, point }: Crossing): readonly Cell[] {
    return portal?.cells ?? this.cellsAt(point);
  }

  private withDoors(crossing: Crossing): Crossing {
    const { portal, point, previous, metres } = crossing;
    const passed = previous && !crossing.hasDoorLoss ? this.doorsOn(previous.point, point) : [];
    if (passed.length === 0) return crossing;
    const doors = new Map([...crossing.doors, ...passed]);
    const muffling = sum(doors.values());
    return {
      portal,
      point,
      previous,
      metres,
      doors,
      muffling,
      loss: distanceLoss(metres) + muffling,
      hasDoorLoss: true,
    };
  }

  /** The doors on a straight leg, with the dB that each costs. */
  private doorsOn(from: Vec, to: Vec): [Entity, number][] {
    const { world, bodies } = this.space;
    const passes = ({ entity, barrier, hull, middle }: Body): boolean => {
      if (barrier) return hull?.ray(from, to) !== undefined;
      const frame = atHeight(positionOf(world, entity), middle.y);
      const nearest = nearestOnLine(from, to, frame);
      return flatDistance(nearest, frame) < THROUGH_DOOR && Math.abs(nearest.y - frame.y) < (hull?.half.y ?? 0);
    };
    return bodies
      .having(Barrier)
      .within(expandBox(boundsOf([from, to]), THROUGH_DOOR))
      .filter(passes)
      .map(({ entity, barrier }) => [entity, world.get(entity, barrier ? Muffling.shut : Muffling.open)]);
  }
}

/** String pulling: slides each crossing within its opening, towards the straight line between its neighbours. */
function pullTaut(last: Crossing): Vec[] {
  const crossings: Crossing[] = [];
  for (let each: Crossing | undefined = last; each; each = each.previous) crossings.unshift(each);
  const points = crossings.map(({ point }) => point);
  for (let round = 0; round < 3; round++) {
    crossings.forEach(({ portal }, index) => {
      if (portal) points[index] = inOpening(portal, nearestOnLine(points[index - 1], points[index + 1], points[index]));
    });
  }
  return points;
}
