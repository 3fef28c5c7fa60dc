import type { Model } from '../../../content/edit/model.ts';
import { centreOf, grow, holds, sizeOf, type Box } from '../../../space/math/box.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { UP, atHeight, flatDistance, vec, type Vec } from '../../../space/math/vector.ts';
import type { Terrain } from '../../../space/terrain/terrain.ts';
import { findStoreys } from '../../../ui/map/storeys.ts';
import type { Projection, Spot } from '../../drawing/lens.ts';
import { isUnseen } from '../../drawing/unseen.ts';
import { CLOSE, placedBodies, surfaceAlong, type Aim } from './aim.ts';

/** Metres above the floor. */
export const EYE_HEIGHT = 1.6;
/** Metres from the floor between which things count as on the storey. */
const STOREY = { below: 0.9, above: 2.9 };
/** Pixels a metre. */
const SCALES = { least: 2, most: 400, framing: 60 };
const PIXELS_A_SECOND = 600;
/** Of the window: what the panels leave free. */
const FREE_SHARE = 0.5;

const DOWN = vec(0, -1, 0);

/** One storey from straight above, with north at the top. */
export class Plan implements Projection {
  /** The height of the storey's floor. */
  floor = 0;
  centre = { x: 0, z: 0 };
  /** Pixels a metre. */
  scale = 40;

  get eye(): Vec {
    return vec(this.centre.x, this.floor + EYE_HEIGHT, this.centre.z);
  }

  get width(): number {
    return innerWidth;
  }

  get height(): number {
    return innerHeight;
  }

  project({ x, z }: Pick<Vec, 'x' | 'z'>): Spot {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 + (z - this.centre.z) * this.scale,
    };
  }

  pointAt({ x, y }: Spot): Vec {
    return vec(
      this.centre.x + (x - this.width / 2) / this.scale,
      this.floor,
      this.centre.z + (y - this.height / 2) / this.scale,
    );
  }

  spot(point: Vec): Spot | undefined {
    const spot = this.project(point);
    return spot.x >= 0 && spot.y >= 0 && spot.x <= this.width && spot.y <= this.height ? spot : undefined;
  }

  outline(points: readonly Vec[]): Spot[] {
    return points.map((point) => this.project(point));
  }

  nearness(): number {
    return 1;
  }

  /** What is on another storey is drawn as if it were behind a wall. */
  hides({ y }: Vec): boolean {
    return y < this.floor - STOREY.below || y > this.floor + STOREY.above + 0.2;
  }

  /** Whether a room has air on this storey. */
  cuts({ min, max }: Box): boolean {
    return min.y < this.floor + EYE_HEIGHT + 0.5 && max.y > this.floor + 0.05;
  }

  /** Whether a thing stands or hangs on this storey. */
  bears({ min, max }: Box): boolean {
    return min.y < this.floor + STOREY.above && max.y >= this.floor - 0.05 - (max.y - min.y < 1 ? STOREY.below : 0);
  }

  lens(): Projection {
    return this;
  }

  aim(model: Model, spot: Spot): Aim {
    const point = this.pointAt(spot);
    const margin = CLOSE / this.scale;
    const isOver = (box: Box): boolean => holds(box, atHeight(point, box.min.y));
    const things = placedBodies(model).flatMap((body) => {
      const { x, z } = sizeOf(body.bounds);
      if (!this.bears(body.bounds)) return [];
      const metres = flatDistance(body.middle, point);
      if (metres <= margin) return [{ body, rank: metres - margin }];
      return !isUnseen(model.world, body) && isOver(grow(body.bounds, margin / 3)) ? [{ body, rank: x * z }] : [];
    });
    const nearest = things.toSorted((a, b) => a.rank - b.rank).at(0);
    const room = model.mission.terrain.rooms.all.find(({ box }) => this.cuts(box) && isOver(box));
    const top = room && atHeight(point, clamp(this.floor + EYE_HEIGHT, room.box.min.y + 0.01, room.box.max.y - 0.01));
    return {
      spot,
      from: atHeight(point, this.floor + 1000),
      way: DOWN,
      thing: nearest && model.subjectOf(nearest.body.entity),
      ...(top
        ? surfaceAlong(model, top, atHeight(top, top.y - 100))
        : { surface: undefined, rest: { point, normal: UP } }),
    };
  }

  drag(right: number, down: number): void {
    this.centre = { x: this.centre.x - right / this.scale, z: this.centre.z - down / this.scale };
  }

  /** What is under the pointer stays there. */
  zoom(notches: number, spot: Spot): void {
    const held = this.pointAt(spot);
    this.scale = clamp(this.scale * 1.2 ** notches, SCALES.least, SCALES.most);
    const { x, y } = this.project(held);
    this.drag(spot.x - x, spot.y - y);
  }

  travel(isDown: (code: string) => boolean, seconds: number): void {
    const pixels = (plus: string, minus: string): number =>
      (+isDown(plus) - +isDown(minus)) * PIXELS_A_SECOND * seconds;
    this.drag(pixels('KeyA', 'KeyD'), pixels('KeyW', 'KeyS'));
  }

  /** Goes to a point, and to the floor under it. */
  show(point: Vec, terrain: Terrain): void {
    this.centre = { x: point.x, z: point.z };
    const floors = findStoreys(terrain).map(({ level }) => level);
    this.floor = floors.findLast((level) => level <= point.y + STOREY.below) ?? floors[0];
  }

  /** @param terrain With it, the storey changes too if it must. */
  frame(box: Box, terrain: Terrain | undefined): void {
    const { x, z } = sizeOf(box);
    const middle = centreOf(box);
    this.scale = clamp(Math.min(this.width / x, this.height / z) * FREE_SHARE, SCALES.least, SCALES.framing);
    if (terrain && !(this.bears(box) && box.max.y > this.floor - 0.05)) this.show(atHeight(middle, box.min.y), terrain);
    else this.centre = { x: middle.x, z: middle.z };
  }

  climb(step: 1 | -1, terrain: Terrain): void {
    const floors = findStoreys(terrain).map(({ level }) => level);
    const next = step > 0 ? floors.find((level) => level > this.floor) : floors.findLast((level) => level < this.floor);
    this.floor = next ?? this.floor;
  }
}
