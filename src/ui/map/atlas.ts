import { sizeOf } from '../../space/math/box.ts';
import { AXES } from '../../space/math/vector.ts';
import type { Room } from '../../space/terrain/rooms.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { findStoreys, type Storey } from './storeys.ts';
import { surveyRoom, type Survey } from './survey.ts';

/** Metres. A room that is this thin is a hole through a wall or a floor. */
const THICKEST_WALL = 1;
/** Square metres. */
const LARGEST_NOOK = 6;

/** The plans of one terrain, each surveyed when it is first asked for. */
export class Atlas {
  private static readonly known = new WeakMap<Terrain, Atlas>();
  readonly storeys: readonly Storey[];
  private readonly surveys = new Map<string, Survey>();

  private constructor(readonly terrain: Terrain) {
    this.storeys = findStoreys(terrain);
  }

  static of(terrain: Terrain): Atlas {
    const atlas = Atlas.known.get(terrain) ?? new Atlas(terrain);
    Atlas.known.set(terrain, atlas);
    return atlas;
  }

  survey(storey: Storey, room: Room): Survey {
    const key = `${storey.level} ${room.id}`;
    const survey = this.surveys.get(key) ?? surveyRoom(this.terrain, storey, room);
    this.surveys.set(key, survey);
    return survey;
  }

  /** The rooms that he has been in, and the doorways and windows that lead from them. */
  revealedBy(explored: readonly string[]): Set<Room> {
    const visited = this.terrain.rooms.all.filter(({ id }) => explored.includes(id));
    const ways = visited
      .flatMap((room) => this.neighboursOf(room))
      .filter((room) => AXES.some((axis) => sizeOf(room.box)[axis] < THICKEST_WALL) && !this.isNook(room));
    return new Set([...visited, ...ways]);
  }

  /** A small, nameless dead end. The map keeps it a secret until he has been inside. */
  isNook(room: Room): boolean {
    const { x, z } = sizeOf(room.box);
    return !room.name && x * z <= LARGEST_NOOK && this.neighboursOf(room).length === 1;
  }

  private neighboursOf(room: Room): Room[] {
    return this.terrain.rooms.portalsOf(room).flatMap(({ rooms }) => rooms.filter((other) => other !== room));
  }
}
