import { sizeOf } from '../../space/math/box.ts';
import { AXES } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { buildRoomPlan, type RoomPlan } from './room-plan.ts';
import { findStoreys, type Storey } from './storeys.ts';

/** A room that is thinner than this many metres is an opening in a wall or a floor. */
const MAX_WALL_THICKNESS = 1;
/** The largest floor area of a nook, in square metres. */
const MAX_NOOK_AREA = 6;

/** The storeys of one terrain, and a cache of its rooms' plans. Each plan is computed when it is first needed. */
export class FloorPlans {
  private static readonly cache = new WeakMap<Terrain, FloorPlans>();
  readonly storeys: readonly Storey[];
  private readonly roomPlans = new Map<string, RoomPlan>();

  private constructor(readonly terrain: Terrain) {
    this.storeys = findStoreys(terrain);
  }

  static of(terrain: Terrain): FloorPlans {
    const plans = FloorPlans.cache.get(terrain) ?? new FloorPlans(terrain);
    FloorPlans.cache.set(terrain, plans);
    return plans;
  }

  roomPlan(storey: Storey, room: Room): RoomPlan {
    const key = `${storey.level} ${room.id}`;
    const plan = this.roomPlans.get(key) ?? buildRoomPlan(this.terrain, storey, room);
    this.roomPlans.set(key, plan);
    return plan;
  }

  /** Returns the rooms that the player has been in, and the doorways and windows that lead from them. */
  revealedBy(explored: readonly string[]): Set<Room> {
    const visited = this.terrain.rooms.all.filter(({ id }) => explored.includes(id));
    const openings = visited
      .flatMap((room) => this.neighboursOf(room))
      .filter((room) => AXES.some((axis) => sizeOf(room.bounds)[axis] < MAX_WALL_THICKNESS) && !this.isNook(room));
    return new Set([...visited, ...openings]);
  }

  /** Whether a room is a small, unnamed dead end. The map hides such a room until the player has been inside. */
  isNook(room: Room): boolean {
    const { x, z } = sizeOf(room.bounds);
    return !room.name && x * z <= MAX_NOOK_AREA && this.neighboursOf(room).length === 1;
  }

  private neighboursOf(room: Room): Room[] {
    return this.terrain.rooms.portalsOf(room).flatMap(({ rooms }) => rooms.filter((other) => other !== room));
  }
}
