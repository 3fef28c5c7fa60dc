import { Box2, Matrix4, Vector2, Vector4, type Camera } from 'three';
import { grow, holds, type Box } from '../../space/math/box.ts';
import type { Portal, Room, Rooms } from '../../space/terrain/rooms.ts';

const SCREEN = new Box2(new Vector2(-1, -1), new Vector2(1, 1));
/** Metres in front of the camera at which boxes are cut. */
const NEAR = 0.01;

const corners = Array.from({ length: 8 }, () => new Vector4());
const cut = new Vector4();
const point = new Vector2();

/** What a camera may see, found by following portals on its screen. */
export class PortalVisibility {
  readonly rooms: ReadonlySet<Room>;
  /** The part of the screen in which each room may show. */
  private readonly windows = new Map<Room, Box2>();
  private readonly toScreen: Matrix4;

  /** From outside the rooms, a camera sees into all of them. */
  constructor(
    private readonly level: Rooms,
    camera: Camera,
    isShut?: (portal: Portal) => boolean,
  ) {
    this.toScreen = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const start = level.at(camera.position);
    const queue = start ? [start] : [];
    for (const room of start ? queue : level.all) this.windows.set(room, SCREEN.clone());
    for (const room of queue) {
      for (const portal of level.portalsOf(room)) {
        const next = portal.rooms[portal.rooms[0] === room ? 1 : 0];
        const [known, outer] = [this.windows.get(next), this.windows.get(room) ?? SCREEN];
        // A portal can only narrow the window, so it is not worth projecting if the next room has all of that.
        if (known?.containsBox(outer)) continue;
        const window = holds(portal.box, camera.position, 0.1) ? SCREEN.clone() : this.onScreen(grow(portal.box, 0.01));
        window.intersect(outer);
        if (window.isEmpty() || known?.containsBox(window) || isShut?.(portal)) continue;
        this.windows.set(next, known?.union(window) ?? window);
        queue.push(next);
      }
    }
    this.rooms = new Set(this.windows.keys());
  }

  /**
   * Whether something may show.
   * @param place Decides which rooms it is in. What is in none always may.
   * @param extent Holds all of it.
   */
  shows(place: Box, extent: Box = place): boolean {
    const around = this.level.meeting(place);
    let covered: Box2 | undefined;
    for (const room of around)
      if (this.windows.get(room)?.intersectsBox((covered ??= this.onScreen(extent)))) return true;
    return around.length === 0;
  }

  private onScreen({ min, max }: Box): Box2 {
    const bounds = new Box2();
    const include = ({ x, y, w }: Vector4): Box2 => bounds.expandByPoint(point.set(x / w, y / w));
    corners.forEach((corner, at) =>
      corner.set(at & 1 ? max.x : min.x, at & 2 ? max.y : min.y, at & 4 ? max.z : min.z, 1).applyMatrix4(this.toScreen),
    );
    corners.forEach((corner, at) => {
      if (corner.w < NEAR) return;
      include(corner);
      // An edge that runs behind the camera counts up to where it leaves the front.
      for (const other of [corners[at ^ 1], corners[at ^ 2], corners[at ^ 4]]) {
        if (other.w < NEAR) include(cut.lerpVectors(corner, other, (corner.w - NEAR) / (corner.w - other.w)));
      }
    });
    return bounds;
  }
}
