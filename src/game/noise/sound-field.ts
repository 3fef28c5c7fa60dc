import FlatQueue from 'flatqueue';
import { NOBODY, type Entity } from '../../ecs/index.ts';
import { nearestOn, type Body } from '../../space/collision/body.ts';
import { boundsOf, grow } from '../../space/math/box.ts';
import { clamp, log10 } from '../../space/math/scalar.ts';
import { atHeight, distance, dot, flatDistance, mix, subtract, vec, type Vec } from '../../space/math/vector.ts';
import { Barrier, positionOf } from '../../space/placement.ts';
import type { Space } from '../../space/space.ts';
import type { Portal, Room } from '../../space/terrain/rooms.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Muffling } from './properties.ts';

/** dB, once, for a way that pillars, galleries or other solids stand in. */
const ROUND_SOLIDS = 4;
/** Metres: how near a shut door an ear listens through it, and how near its place a way passes through an open one. */
const EAR_TO_DOOR = 0.5;
const THROUGH_DOOR = 0.6;
/** Metres by which a way keeps off the edges of an opening, so that it meets the door in it. */
const JAMB = 0.15;
/** dB a metre. Within a metre nothing is lost, and this makes the shorter way win there too. */
const TIE_BREAK = 1e-9;
/** After this many crossings, only the first way into each room is followed. Heaps of overlapping rooms have millions. */
const MAX_OFFERS = 20_000;

/** How a sound gets from one point to another. It is the same in both directions. */
export interface SoundPath {
  /** From the field's origin, through the openings, to the other end. */
  readonly points: readonly Vec[];
  readonly metres: number;
  /** dB lost to doors and solids. */
  readonly obstruction: number;
  /** dB lost in all, against the level a metre from the source. */
  readonly loss: number;
}

interface Crossing {
  readonly portal: Portal | undefined;
  readonly point: Vec;
  readonly previous: Crossing | undefined;
  readonly metres: number;
  /** The dB that each door on the way costs. */
  readonly doors: ReadonlyMap<Entity, number>;
  readonly muffling: number;
  readonly loss: number;
  /** Whether the doors on its last leg have been counted. Most crossings are beaten before that is needed. */
  readonly isTried: boolean;
}

/** The dB that distance alone takes. */
export const spreading = (metres: number): number => 20 * log10(Math.max(1, metres));
const rankOf = ({ loss, metres }: Crossing): number => loss + TIE_BREAK * metres;

function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const each of numbers) total += each;
  return total;
}

/** One leg further, as if no door were on it. */
function extend(previous: Crossing, point: Vec, portal: Portal | undefined): Crossing {
  const { doors, muffling } = previous;
  const metres = previous.metres + distance(previous.point, point);
  return { portal, point, previous, metres, doors, muffling, loss: spreading(metres) + muffling, isTried: false };
}

function between(min: number, max: number, metres: number): number {
  const margin = Math.min(JAMB, (max - min) / 2);
  return clamp(metres, min + margin, max - margin);
}

/** The nearest place to a point, in an opening and clear of its edges. */
function inOpening({ box: { min, max } }: Portal, { x, y, z }: Vec): Vec {
  return vec(between(min.x, max.x, x), between(min.y, max.y, y), between(min.z, max.z, z));
}

function nearestOnLine(from: Vec, to: Vec, point: Vec): Vec {
  const way = subtract(to, from);
  return mix(from, to, clamp(dot(subtract(point, from), way) / dot(way, way) || 0, 0, 1));
}

/**
 * The least lossy ways from one point through the portals, at one moment. Guards and the player both hear by it. It works
 * outwards only as far as it is asked, and takes each door as it stands then.
 */
export class SoundField {
  private readonly arrivals = new Map<Room, Crossing[]>();
  private readonly crossed = new Set<Portal | undefined>();
  private readonly queue = new FlatQueue<Crossing>();
  private offers = 0;

  /** @param budget The most dB that are worth losing. */
  constructor(
    private readonly space: Space,
    private readonly origin: Vec,
    private readonly budget: number,
  ) {
    this.offer({
      portal: undefined,
      point: origin,
      previous: undefined,
      metres: 0,
      doors: new Map(),
      muffling: 0,
      loss: 0,
      isTried: true,
    });
  }

  /**
   * The best way to a point; none if walls part them, or the budget runs out first.
   * @param ear Which end listens, and so hears through a door that it is pressed to.
   * @param maker Never blocks its own sound.
   */
  to(end: Vec, ear: 'origin' | 'end', maker: Entity = NOBODY): SoundPath | undefined {
    const last = this.bestTo(end);
    if (!last) return undefined;
    const points = tauten(last);
    this.space.budget.charge(COST.update * points.length);
    const legs = points.slice(1).map((point, index) => [points[index], point] as const);
    const { world, bodies, terrain } = this.space;
    const doors = new Map(legs.flatMap(([from, to]) => this.doorsOn(from, to)));
    const listening = ear === 'end' ? end : this.origin;
    for (const [door, loss] of doors) {
      const body = bodies.of(door);
      const pressed = body && distance(nearestOn(body, listening), listening) < EAR_TO_DOOR;
      if (door === maker) doors.delete(door);
      else if (pressed) doors.set(door, Math.min(loss, world.get(door, Muffling.listened)));
    }
    const shaded = legs.some(([from, to]) => terrain.hasSolidOn(from, to));
    const metres = sum(legs.map(([from, to]) => distance(from, to)));
    const obstruction = sum(doors.values()) + (shaded ? ROUND_SOLIDS : 0);
    return { points, metres, obstruction, loss: spreading(metres) + obstruction };
  }

  /** A knock is made on a wall, and may lie a hair inside it. */
  private roomsAt(point: Vec): Room[] {
    const { rooms } = this.space.terrain;
    const holding = rooms.meeting({ min: point, max: point });
    return holding.length > 0 ? holding : rooms.meeting(grow({ min: point, max: point }, 0.05));
  }

  private bestTo(end: Vec): Crossing | undefined {
    const rooms = this.roomsAt(end);
    let best: Crossing | undefined;
    const consider = (arrival: Crossing): void => {
      const hoped = extend(arrival, end, undefined);
      const way = best && rankOf(hoped) >= rankOf(best) ? best : this.tried(hoped);
      if (!best || rankOf(way) < rankOf(best)) best = way;
    };
    for (const room of rooms) this.arrivals.get(room)?.forEach(consider);
    while ((this.queue.peekValue() ?? Infinity) < (best ? rankOf(best) : Infinity)) {
      const crossing = this.settleNext();
      if (crossing && this.roomsOf(crossing).some((room) => rooms.includes(room))) consider(crossing);
    }
    return best;
  }

  /** Gives the next in the queue, if it proves to be the best way to its portal. */
  private settleNext(): Crossing | undefined {
    const hoped = this.queue.pop();
    if (!hoped || this.crossed.has(hoped.portal)) return undefined;
    const crossing = this.tried(hoped);
    if (crossing.loss > hoped.loss) {
      this.offer(crossing);
      return undefined;
    }
    this.crossed.add(crossing.portal);
    for (const room of this.roomsOf(crossing)) {
      if (this.offers > MAX_OFFERS && this.arrivals.has(room)) continue;
      if (!this.arrivals.get(room)?.push(crossing)) this.arrivals.set(room, [crossing]);
      for (const portal of this.space.terrain.rooms.portalsOf(room)) {
        if (!this.crossed.has(portal)) this.offer(extend(crossing, inOpening(portal, crossing.point), portal));
      }
    }
    return crossing;
  }

  private offer(crossing: Crossing): void {
    this.space.budget.charge(COST.portal);
    this.offers++;
    if (crossing.loss <= this.budget) this.queue.push(crossing, rankOf(crossing));
  }

  private roomsOf({ portal, point }: Crossing): readonly Room[] {
    return portal?.rooms ?? this.roomsAt(point);
  }

  private tried(crossing: Crossing): Crossing {
    const { portal, point, previous, metres } = crossing;
    const passed = previous && !crossing.isTried ? this.doorsOn(previous.point, point) : [];
    if (passed.length === 0) return crossing;
    const doors = new Map([...crossing.doors, ...passed]);
    const muffling = sum(doors.values());
    return { portal, point, previous, metres, doors, muffling, loss: spreading(metres) + muffling, isTried: true };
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
      .within(grow(boundsOf([from, to]), THROUGH_DOOR))
      .filter(passes)
      .map(({ entity, barrier }) => [entity, world.get(entity, barrier ? Muffling.shut : Muffling.open)]);
  }
}

/** Slides each crossing within its opening, towards the straight line between its neighbours. */
function tauten(last: Crossing): Vec[] {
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
