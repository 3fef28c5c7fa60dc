import { Box2, Matrix4, Vector2, Vector4, type Camera } from 'three';
import { containsPoint, type Box } from '../../space/math/box.ts';
import { rectangleOf } from '../../space/math/polygon.ts';
import { distance } from '../../space/math/vector.ts';
import { closestInAperture, type Aperture, type Cell, type Portal } from '../../space/terrain/portal.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';

const SCREEN = new Box2(new Vector2(-1, -1), new Vector2(1, 1));
/** Distance in metres in front of the camera at which portals are clipped. */
const NEAR = 0.01;

/** A portal nearer than this many metres counts as filling the screen. */
const AT_HAND = 0.15;
/** How far a portal's rectangle is enlarged on the screen, where the whole is 2 wide. It allows for rounding. */
const SLACK = 0.002;

const projected: Vector4[] = [];
const cut = new Vector4();
const point = new Vector2();

/** Portal culling: finds the cells that a camera may see, by narrowing a screen rectangle through each portal. */
export class PortalVisibility {
  readonly rooms: ReadonlySet<Room>;
  /** For each visible cell, the screen rectangle in which it may appear. */
  private readonly screenRects = new Map<Cell, Box2>();
  private readonly toScreen: Matrix4;

  /** A camera that is outside every room sees all of them. */
  constructor(
    private readonly level: Rooms,
    camera: Camera,
    isShut?: (portal: Portal) => boolean,
  ) {
    this.toScreen = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const start = level.cellAt(camera.position);
    const queue = start ? [start] : [];
    if (start) this.screenRects.set(start, SCREEN.clone());
    for (const cell of queue) {
      for (const portal of cell.portals) {
        const next = portal.cells[portal.cells[0] === cell ? 1 : 0];
        const [known, outer] = [this.screenRects.get(next), this.screenRects.get(cell) ?? SCREEN];
        // A portal can only narrow the rectangle, so skip projecting it if the next cell already has the whole
        // rectangle.
        if (known?.containsBox(outer)) continue;
        // The walls of a sky room may be low or open, so its own corners hide nothing.
        const isOpen = (next.room === cell.room && cell.room.sky) || isAtHand(portal, camera);
        const rect = isOpen ? SCREEN.clone() : this.projectToScreen(portal).expandByScalar(SLACK);
        rect.intersect(outer);
        if (rect.isEmpty() || known?.containsBox(rect) || isShut?.(portal)) continue;
        this.screenRects.set(next, known?.union(rect) ?? rect);
        queue.push(next);
      }
    }
    this.rooms = new Set(start ? [...this.screenRects.keys()].map(({ room }) => room) : level.all);
  }

  /**
   * Whether an object may be visible.
   * @param place A box that decides which rooms the object is in. An object in no room always counts as visible.
   * @param extent A box that contains the whole object.
   */
  maySee(place: Box, extent: Box = place): boolean {
    const around = this.level.cellsNear(place);
    const isOutside = this.screenRects.size === 0;
    let covered: Box2 | undefined;
    for (const cell of around) {
      const rect = isOutside ? SCREEN : this.screenRects.get(cell);
      if (rect?.intersectsBox((covered ??= this.projectToScreen({ corners: rectangleOf(extent), bounds: extent }))))
        return true;
    }
    return around.length === 0;
  }

  private projectToScreen({ corners, bounds: { min, max } }: Aperture): Box2 {
    const rect = new Box2();
    const include = ({ x, y, w }: Vector4): Box2 => rect.expandByPoint(point.set(x / w, y / w));
    // The bottom of each corner has an even index, and its top the next.
    const count = 2 * corners.length;
    for (let at = 0; at < count; at++) {
      const { x, z } = corners[at >> 1];
      (projected[at] ??= new Vector4()).set(x, at & 1 ? max.y : min.y, z, 1).applyMatrix4(this.toScreen);
    }
    for (let at = 0; at < count; at++) {
      const corner = projected[at];
      if (corner.w < NEAR) continue;
      include(corner);
      // An edge that runs behind the camera is clipped at the near plane.
      for (const other of [projected[at ^ 1], projected[(at + 2) % count], projected[(at + count - 2) % count]]) {
        if (other.w < NEAR) include(cut.lerpVectors(corner, other, (corner.w - NEAR) / (corner.w - other.w)));
      }
    }
    return rect;
  }
}

const isAtHand = (portal: Portal, { position }: Camera): boolean =>
  containsPoint(portal.bounds, position, AT_HAND) && distance(closestInAperture(portal, position), position) < AT_HAND;
