import type { EditorModel } from '../../../content/edit/editor-model.ts';
import { Hull } from '../../../space/collision/hull.ts';
import { centreOf, sizeOf, type Box } from '../../../space/math/box.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { ZERO, addScaled, distance, heading, length, mix, raise, type Vec } from '../../../space/math/vector.ts';
import type { Space } from '../../../space/space.ts';
import type { View } from '../../../view/view.ts';
import { FreeCamera } from '../../debugger/free-camera.ts';
import { needsMarker } from '../../drawing/needs-marker.ts';
import { Projector, type ScreenPoint } from '../../drawing/projector.ts';
import { PICK_RADIUS, pixelsBetween, placedBodies, raycastSurface, type PointerHit } from './pointer-hit.ts';

/** Distances in metres: the picking range, the range over which gizmos fade, and the movement per wheel notch. */
const PICK_DISTANCE = 150;
const GIZMO_FADE = { from: 25, to: 70 };
const METRES_PER_NOTCH = 0.8;
/** The camera's pitch in degrees when it frames the selection. */
const FRAMING_PITCH = -25;

/** A projector that reaches further than the overlay's, and ignores occlusion while the camera is outside every room. */
class FlyProjector extends Projector {
  isOutside = false;

  override distanceFade(point: Vec): number {
    return clamp((GIZMO_FADE.to - distance(this.eye, point)) / (GIZMO_FADE.to - GIZMO_FADE.from), 0, 1);
  }

  override isOccluded(point: Vec): boolean {
    return !this.isOutside && super.isOccluded(point);
  }
}

/** The editor's 3D view, seen through a free camera. */
export class FlyView {
  readonly camera = new FreeCamera(ZERO, 0, 0);

  constructor(private readonly view: Pick<View, 'camera'>) {}

  projection({ analysis: { space } }: EditorModel): Projector {
    const { camera } = this.view;
    const { eye, yaw, pitch } = this.camera;
    camera.position.copy(eye);
    camera.rotation.set((pitch * Math.PI) / 180, (yaw * Math.PI) / 180, 0);
    camera.updateMatrixWorld();
    return Object.assign(new FlyProjector(camera, space, innerWidth, innerHeight), {
      isOutside: !space.terrain.rooms.at(eye),
    });
  }

  pick(model: EditorModel, screenPoint: ScreenPoint): PointerHit {
    const projection = this.projection(model);
    const [from, direction] = [projection.eye, projection.rayDirection(screenPoint)];
    const far = addScaled(from, direction, PICK_DISTANCE);
    const entries = model.mission.terrain.rooms.all
      .filter(({ bounds }) => Hull.ofBox(bounds).ray(from, far))
      .flatMap(({ parts }) => parts.map((part) => Hull.ofPrism(part).ray(from, far)?.fraction ?? 1));
    const start = mix(from, far, Math.min(1, ...entries) + 1e-5);
    const wall = model.analysis.space.ray(start, far)?.point ?? far;
    const candidates = placedBodies(model).flatMap((body) => {
      if (body.hull && !needsMarker(model.world, body)) {
        const entry = body.hull.contains(start) ? undefined : body.hull.ray(start, wall);
        return entry ? [{ body, depth: entry.fraction }] : [];
      }
      // A marker is small, so it takes precedence over any body.
      const marker = projection.toScreen(body.middle);
      const pixels = marker ? pixelsBetween(marker, screenPoint) : Infinity;
      return pixels <= PICK_RADIUS && !projection.isOccluded(body.middle)
        ? [{ body, depth: pixels - PICK_RADIUS }]
        : [];
    });
    const nearest = candidates.toSorted((a, b) => a.depth - b.depth).at(0);
    return {
      screenPoint,
      from,
      direction,
      entity: nearest && model.itemOf(nearest.body.entity),
      ...raycastSurface(model, start, far),
    };
  }

  drag(right: number, down: number): void {
    this.camera.turn(2 * right, 2 * down);
  }

  zoom(notches: number): void {
    const { camera } = this;
    camera.eye = addScaled(camera.eye, heading(camera.yaw, camera.pitch), notches * METRES_PER_NOTCH);
  }

  moveByKeys(isDown: (code: string) => boolean, seconds: number): void {
    this.camera.fly(isDown, seconds);
  }

  /** Moves the camera to show a box, from the side with the most free space and never from behind a wall. */
  frame(box: Box, space: Space): void {
    const { camera } = this;
    const middle = raise(centreOf(box), 0.05);
    const wanted = Math.max(3, length(sizeOf(box)));
    const views = [0, 45, -45, 90, -90, 135, -135, 180].map((turn) => {
      const back = addScaled(middle, heading(camera.yaw + turn, FRAMING_PITCH), -wanted);
      const fraction = space.terrain.rooms.at(middle) ? (space.ray(middle, back)?.fraction ?? 1) : 1;
      return { yaw: camera.yaw + turn, eye: mix(middle, back, 0.9 * fraction), share: fraction };
    });
    const { eye, yaw } = views.reduce((best, view) => (view.share > best.share + 0.1 ? view : best));
    Object.assign(camera, { eye, yaw, pitch: FRAMING_PITCH });
  }
}
