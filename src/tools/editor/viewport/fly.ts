import type { Model } from '../../../content/edit/model.ts';
import { Hull } from '../../../space/collision/hull.ts';
import { centreOf, holds, sizeOf, type Box } from '../../../space/math/box.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { ZERO, addScaled, distance, heading, length, mix, raise, type Vec } from '../../../space/math/vector.ts';
import type { Space } from '../../../space/space.ts';
import type { View } from '../../../view/view.ts';
import { FreeCamera } from '../../debugger/free-camera.ts';
import { Lens, type Spot } from '../../drawing/lens.ts';
import { isUnseen } from '../../drawing/unseen.ts';
import { CLOSE, pixelsBetween, placedBodies, surfaceAlong, type Aim } from './aim.ts';

/** Metres. */
const FURTHEST = 150;
const MARKS_FADE = { from: 25, to: 70 };
const METRES_A_NOTCH = 0.8;
/** Degrees. */
const FRAMING_PITCH = -25;

/** Sees further than the overlay's, and into the rooms from the rock round them. */
class FlyLens extends Lens {
  isOutside = false;

  override nearness(point: Vec): number {
    return clamp((MARKS_FADE.to - distance(this.eye, point)) / (MARKS_FADE.to - MARKS_FADE.from), 0, 1);
  }

  override hides(point: Vec): boolean {
    return !this.isOutside && super.hides(point);
  }
}

/** The view through the game's own picture, from an eye that flies. */
export class Fly {
  readonly camera = new FreeCamera(ZERO, 0, 0);

  constructor(private readonly view: Pick<View, 'camera'>) {}

  lens({ survey: { space } }: Model): Lens {
    const { camera } = this.view;
    const { eye, yaw, pitch } = this.camera;
    camera.position.copy(eye);
    camera.rotation.set((pitch * Math.PI) / 180, (yaw * Math.PI) / 180, 0);
    camera.updateMatrixWorld();
    return Object.assign(new FlyLens(camera, space, innerWidth, innerHeight), {
      isOutside: !space.terrain.rooms.at(eye),
    });
  }

  aim(model: Model, spot: Spot): Aim {
    const lens = this.lens(model);
    const [from, way] = [lens.eye, lens.toward(spot)];
    const far = addScaled(from, way, FURTHEST);
    const entries = model.mission.terrain.rooms.all.map(({ box }) => Hull.ofBox(box).ray(from, far)?.fraction ?? 1);
    const start = mix(from, far, Math.min(1, ...entries) + 1e-5);
    const wall = model.survey.space.ray(start, far)?.point ?? far;
    const things = placedBodies(model).flatMap((body) => {
      if (body.hull && !isUnseen(model.world, body)) {
        const entry = holds(body.bounds, start) ? undefined : body.hull.ray(start, wall);
        return entry ? [{ body, depth: entry.fraction }] : [];
      }
      // A marker is small, and so comes before any body.
      const marker = lens.spot(body.middle);
      const pixels = marker ? pixelsBetween(marker, spot) : Infinity;
      return pixels <= CLOSE && !lens.hides(body.middle) ? [{ body, depth: pixels - CLOSE }] : [];
    });
    const nearest = things.toSorted((a, b) => a.depth - b.depth).at(0);
    return {
      spot,
      from,
      way,
      thing: nearest && model.subjectOf(nearest.body.entity),
      ...surfaceAlong(model, start, far),
    };
  }

  drag(right: number, down: number): void {
    this.camera.turn(2 * right, 2 * down);
  }

  zoom(notches: number): void {
    const { camera } = this;
    camera.eye = addScaled(camera.eye, heading(camera.yaw, camera.pitch), notches * METRES_A_NOTCH);
  }

  travel(isDown: (code: string) => boolean, seconds: number): void {
    this.camera.fly(isDown, seconds);
  }

  /** From the side that leaves most room, and never from behind a wall. */
  frame(box: Box, space: Space): void {
    const { camera } = this;
    const middle = raise(centreOf(box), 0.05);
    const wanted = Math.max(3, length(sizeOf(box)));
    const views = [0, 45, -45, 90, -90, 135, -135, 180].map((turn) => {
      const back = addScaled(middle, heading(camera.yaw + turn, FRAMING_PITCH), -wanted);
      const share = space.terrain.rooms.at(middle) ? (space.ray(middle, back)?.fraction ?? 1) : 1;
      return { yaw: camera.yaw + turn, eye: mix(middle, back, 0.9 * share), share };
    });
    const { eye, yaw } = views.reduce((best, view) => (view.share > best.share + 0.1 ? view : best));
    Object.assign(camera, { eye, yaw, pitch: FRAMING_PITCH });
  }
}
