import { EPSILON, sizeOf } from '../../space/math/box.ts';
import { polygonArea } from '../../space/math/polygon.ts';
import { prismWidth } from '../../space/math/prism.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Solid } from '../../space/terrain/solids.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { Relief } from './relief.ts';
import { buildRoomPlan, type RoomPlan } from './room-plan.ts';
import { findStoreys, type Storey } from './storeys.ts';

/** A room that is thinner than this many metres is an opening in a wall or a floor. */
const MAX_WALL_THICKNESS = 1;
/** The largest floor area of a nook, in square metres. */
const MAX_NOOK_AREA = 6;

const isThin = ({ bounds, parts }: Room): boolean =>
  sizeOf(bounds).y < MAX_WALL_THICKNESS || parts.every((part) => prismWidth(part) < MAX_WALL_THICKNESS - EPSILON);

/** The storeys of one terrain, and a cache of its rooms' plans. Each plan is computed when it is first needed. */
export class FloorPlans {
  private static readonly cache = new WeakMap<Terrain, FloorPlans>();
  readonly storeys: readonly Storey[];
  private readonly roomPlans = new Map<string, RoomPlan>();
  private readonly reliefs = new Map<Solid, Relief>();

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

  /** Undefined unless the solid is a height field. */
  reliefOf(solid: Solid | undefined): Relief | undefined {
    const field = solid?.shape === 'ground' ? this.terrain.grounds.find((each) => each.solid === solid) : undefined;
    if (field && !this.reliefs.has(field.solid)) this.reliefs.set(field.solid, new Relief(field));
    return solid && this.reliefs.get(solid);
  }

  /** Returns the rooms that the player has been in, and the doorways and windows that lead from them. */
  revealedBy(explored: readonly string[]): Set<Room> {
    const visited = this.terrain.rooms.all.filter(({ id }) => explored.includes(id));
    const openings = visited
      .flatMap((room) => this.neighboursOf(room))
      .filter((room) => isThin(room) && !this.isNook(room));
    return new Set([...visited, ...openings]);
  }

  /** Whether a room is a small, unnamed dead end. The map hides such a room until the player has been inside. */
  isNook(room: Room): boolean {
    return !room.name && polygonArea(room.outline) <= MAX_NOOK_AREA && this.neighboursOf(room).length === 1;
  }

  private neighboursOf(room: Room): Room[] {
    return [...new Set(this.terrain.rooms.portalsOf(room).flatMap(({ rooms }) => rooms))].filter(
      (other) => other !== room,
    );
  }
}
