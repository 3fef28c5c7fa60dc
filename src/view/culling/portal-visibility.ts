import { Box2, Matrix4, Vector2, Vector4, type Camera } from 'three';
import { containsPoint, expandBox, type Box } from '../../space/math/box.ts';
import type { Portal } from '../../space/terrain/portal.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';

const SCREEN = new Box2(new Vector2(-1, -1), new Vector2(1, 1));
/** Distance in metres in front of the camera at which boxes are clipped. */
const NEAR = 0.01;

const corners = Array.from({ length: 8 }, () => new Vector4());
const cut = new Vector4();
const point = new Vector2();

/** Portal culling: finds the rooms that a camera may see, by narrowing a screen rectangle through each portal. */
export class PortalVisibility {
  readonly rooms: ReadonlySet<Room>;
  /** For each visible room, the screen rectangle in which it may appear. */
  private readonly screenRects = new Map<Room, Box2>();
  private readonly toScreen: Matrix4;

  /** A camera that is outside every room sees all of them. */
  constructor(
    private readonly level: Rooms,
    camera: Camera,
    isShut?: (portal: Portal) => boolean,
  ) {
    this.toScreen = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const start = level.at(camera.position);
    const queue = start ? [start] : [];
    for (const room of start ? queue : level.all) this.screenRects.set(room, SCREEN.clone());
    for (const room of queue) {
      for (const portal of level.portalsOf(room)) {
        const next = portal.rooms[portal.rooms[0] === room ? 1 : 0];
        const [known, outer] = [this.screenRects.get(next), this.screenRects.get(room) ?? SCREEN];
        // A portal can only narrow the rectangle, so skip projecting it if the next room already has the whole
        // rectangle.
        if (known?.containsBox(outer)) continue;
        const rect = containsPoint(portal.bounds, camera.position, 0.1)
          ? SCREEN.clone()
          : this.projectToScreen(expandBox(portal.bounds, 0.01));
        rect.intersect(outer);
        if (rect.isEmpty() || known?.containsBox(rect) || isShut?.(portal)) continue;
        this.screenRects.set(next, known?.union(rect) ?? rect);
        queue.push(next);
      }
    }
    this.rooms = new Set(this.screenRects.keys());
  }

  /**
   * Whether an object may be visible.
   * @param place A box that decides which rooms the object is in. An object in no room always counts as visible.
   * @param extent A box that contains the whole object.
   */
  maySee(place: Box, extent: Box = place): boolean {
    const around = this.level.intersecting(place);
    let covered: Box2 | undefined;
    for (const room of around)
      if (this.screenRects.get(room)?.intersectsBox((covered ??= this.projectToScreen(extent)))) return true;
    return around.length === 0;
  }

  private projectToScreen({ min, max }: Box): Box2 {
    const bounds = new Box2();
    const include = ({ x, y, w }: Vector4): Box2 => bounds.expandByPoint(point.set(x / w, y / w));
    corners.forEach((corner, at) =>
      corner.set(at & 1 ? max.x : min.x, at & 2 ? max.y : min.y, at & 4 ? max.z : min.z, 1).applyMatrix4(this.toScreen),
    );
    corners.forEach((corner, at) => {
      if (corner.w < NEAR) return;
      include(corner);
      // An edge that runs behind the camera is clipped at the near plane.
      for (const other of [corners[at ^ 1], corners[at ^ 2], corners[at ^ 4]]) {
        if (other.w < NEAR) include(cut.lerpVectors(corner, other, (corner.w - NEAR) / (corner.w - other.w)));
      }
    });
    return bounds;
  }
}
