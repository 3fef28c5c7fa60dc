import TinyQueue from 'tinyqueue';
import { NOBODY, type Entity } from '../../ecs/index.ts';
import { nearestOn, type Body } from '../../space/body.ts';
import { boundsOf, grow, nearestIn, sizeOf, type Box } from '../../space/box.ts';
import { clamp, log10 } from '../../space/maths.ts';
import { Barrier, positionOf } from '../../space/placement.ts';
import type { Portal, Room } from '../../space/rooms.ts';
import type { Space } from '../../space/space.ts';
import { add, distance, dot, flatDistance, mix, subtract, vec, type Vec } from '../../space/vector.ts';
import { Muffling } from './properties.ts';

/** dB, once, for a way that pillars, galleries or other solids stand in. */
const ROUND_SOLIDS = 4;
/** Metres: how near a shut door an ear listens through it, and how near its place a way passes through an open one. */
const EAR_TO_DOOR = 0.5;
const THROUGH_DOOR = 0.6;
/** Metres by which a way keeps off the edges of an opening, so that it meets the door in it. */
const JAMB = 0.15;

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
  readonly doors: ReadonlyMap<Entity, number>;
  readonly loss: number;
}

/** The dB that distance alone takes. */
export const spreading = (metres: number): number => 20 * log10(Math.max(1, metres));
const sum = (losses: Iterable<number>): number => [...losses].reduce((total, each) => total + each, 0);

function inner(box: Box): Box {
  const { x, y, z } = sizeOf(box);
  const margin = vec(Math.min(JAMB, x / 2), Math.min(JAMB, y / 2), Math.min(JAMB, z / 2));
  return { min: add(box.min, margin), max: subtract(box.max, margin) };
}

function nearestOnLine(from: Vec, to: Vec, point: Vec): Vec {
  const way = subtract(to, from);
  return mix(from, to, clamp(dot(subtract(point, from), way) / dot(way, way) || 0, 0, 1));
}

/** The least lossy ways from one point through the portals, at one moment. Guards and the player both hear by it. */
export class SoundField {
  private readonly start: Crossing;
  private readonly arrivals = new Map<Room, Crossing[]>();

  /** @param budget The most dB that are worth losing. */
  constructor(
    private readonly space: Space,
    origin: Vec,
    budget: number,
  ) {
    const { rooms } = space.terrain;
    this.start = { portal: undefined, point: origin, previous: undefined, metres: 0, doors: new Map(), loss: 0 };
    const crossed = new Set<Portal | undefined>();
    const queue = new TinyQueue([this.start], (a, b) => a.loss - b.loss || a.metres - b.metres);
    for (let crossing = queue.pop(); crossing && crossing.loss <= budget; crossing = queue.pop()) {
      if (crossed.has(crossing.portal)) continue;
      crossed.add(crossing.portal);
      for (const room of crossing.portal?.rooms ?? this.roomsAt(origin)) {
        this.arrivals.set(room, [...(this.arrivals.get(room) ?? []), crossing]);
        for (const portal of rooms.portalsOf(room)) {
          if (!crossed.has(portal))
            queue.push(this.extend(crossing, nearestIn(inner(portal.box), crossing.point), portal));
        }
      }
    }
  }

  /**
   * The best way to a point; none if walls part them, or the budget runs out first.
   * @param ear Which end listens, and so hears through a door that it is pressed to.
   * @param maker Never blocks its own sound.
   */
  to(end: Vec, ear: 'origin' | 'end', maker: Entity = NOBODY): SoundPath | undefined {
    const [last] = this.roomsAt(end)
      .flatMap((room) => this.arrivals.get(room) ?? [])
      .map((crossing) => this.extend(crossing, end, undefined))
      .toSorted((a, b) => a.loss - b.loss || a.metres - b.metres);
    if (!last) return undefined;
    const points = tauten(last);
    const legs = points.slice(1).map((point, index) => [points[index], point] as const);
    const { world, bodies, terrain } = this.space;
    const doors = new Map(legs.flatMap(([from, to]) => this.doorsOn(from, to)));
    const listening = ear === 'end' ? end : this.start.point;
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

  private extend(previous: Crossing, point: Vec, portal: Portal | undefined): Crossing {
    const passed = this.doorsOn(previous.point, point);
    const doors = passed.length > 0 ? new Map([...previous.doors, ...passed]) : previous.doors;
    const metres = previous.metres + distance(previous.point, point);
    return { portal, point, previous, metres, doors, loss: spreading(metres) + sum(doors.values()) };
  }

  /** The doors on a straight leg, with the dB that each costs. */
  private doorsOn(from: Vec, to: Vec): [Entity, number][] {
    const { world, bodies } = this.space;
    const passes = ({ entity, barrier, hull, middle }: Body): boolean => {
      if (barrier) return hull?.ray(from, to) !== undefined;
      const frame = { ...positionOf(world, entity), y: middle.y };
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
      if (portal)
        points[index] = nearestIn(
          inner(portal.box),
          nearestOnLine(points[index - 1], points[index + 1], points[index]),
        );
    });
  }
  return points;
}
