import type { Model } from '../../../content/edit/model.ts';
import { centreOf, grow, holds, sizeOf, type Box } from '../../../space/math/box.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { UP, atHeight, flatDistance, vec, type Vec } from '../../../space/math/vector.ts';
import type { Terrain } from '../../../space/terrain/terrain.ts';
import { findStoreys } from '../../../ui/map/storeys.ts';
import type { Projection, Spot } from '../../drawing/lens.ts';
import { isUnseen } from '../../drawing/unseen.ts';
import { CLOSE, placedBodies, surfaceAlong, type Aim } from './aim.ts';

/** The eye's height above the floor, in metres. */
export const EYE_HEIGHT = 1.6;
/** Distances in metres below and above the floor within which an entity belongs to the storey. */
const STOREY = { below: 0.9, above: 2.9 };
/** Zoom limits in pixels per metre. */
const SCALES = { least: 2, most: 400, framing: 60 };
const PIXELS_PER_SECOND = 600;
/** The fraction of the window that the panels leave free. */
const FREE_FRACTION = 0.5;

const DOWN = vec(0, -1, 0);

/** The editor's top-down orthographic view of one storey, with north at the top. */
export class Plan implements Projection {
  /** The height of the storey's floor. */
  floor = 0;
  centre = { x: 0, z: 0 };
  /** The zoom in pixels per metre. */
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
    const screenPoint = this.project(point);
    return screenPoint.x >= 0 && screenPoint.y >= 0 && screenPoint.x <= this.width && screenPoint.y <= this.height
      ? screenPoint
      : undefined;
  }

  outline(points: readonly Vec[]): Spot[] {
    return points.map((point) => this.project(point));
  }

  nearness(): number {
    return 1;
  }

  /** A point on another storey is drawn as if it were behind a wall. */
  hides({ y }: Vec): boolean {
    return y < this.floor - STOREY.below || y > this.floor + STOREY.above + 0.2;
  }

  /** Whether a room's volume reaches into this storey. */
  cuts({ min, max }: Box): boolean {
    return min.y < this.floor + EYE_HEIGHT + 0.5 && max.y > this.floor + 0.05;
  }

  /** Whether a body stands or hangs on this storey. */
  bears({ min, max }: Box): boolean {
    return min.y < this.floor + STOREY.above && max.y >= this.floor - 0.05 - (max.y - min.y < 1 ? STOREY.below : 0);
  }

  lens(): Projection {
    return this;
  }

  aim(model: Model, screenPoint: Spot): Aim {
    const point = this.pointAt(screenPoint);
    const margin = CLOSE / this.scale;
    const isOver = (box: Box): boolean => holds(box, atHeight(point, box.min.y));
    const candidates = placedBodies(model).flatMap((body) => {
      const { x, z } = sizeOf(body.bounds);
      if (!this.bears(body.bounds)) return [];
      const metres = flatDistance(body.middle, point);
      if (metres <= margin) return [{ body, rank: metres - margin }];
      return !isUnseen(model.world, body) && isOver(grow(body.bounds, margin / 3)) ? [{ body, rank: x * z }] : [];
    });
    const nearest = candidates.toSorted((a, b) => a.rank - b.rank).at(0);
    const room = model.mission.terrain.rooms.all.find(({ box }) => this.cuts(box) && isOver(box));
    const top = room && atHeight(point, clamp(this.floor + EYE_HEIGHT, room.box.min.y + 0.01, room.box.max.y - 0.01));
    return {
      spot: screenPoint,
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

  /** Zooms about the point under the pointer. */
  zoom(notches: number, screenPoint: Spot): void {
    const pivot = this.pointAt(screenPoint);
    this.scale = clamp(this.scale * 1.2 ** notches, SCALES.least, SCALES.most);
    const { x, y } = this.project(pivot);
    this.drag(screenPoint.x - x, screenPoint.y - y);
  }

  travel(isDown: (code: string) => boolean, seconds: number): void {
    const pixels = (plus: string, minus: string): number =>
      (+isDown(plus) - +isDown(minus)) * PIXELS_PER_SECOND * seconds;
    this.drag(pixels('KeyA', 'KeyD'), pixels('KeyW', 'KeyS'));
  }

  /** Centres the view on a point, and switches to the storey under it. */
  show(point: Vec, terrain: Terrain): void {
    this.centre = { x: point.x, z: point.z };
    const floors = findStoreys(terrain).map(({ level }) => level);
    this.floor = floors.findLast((level) => level <= point.y + STOREY.below) ?? floors[0];
  }

  /**
   * Fits a box in the view.
   * @param terrain If given, the storey changes too where that is needed.
   */
  frame(box: Box, terrain: Terrain | undefined): void {
    const { x, z } = sizeOf(box);
    const middle = centreOf(box);
    this.scale = clamp(Math.min(this.width / x, this.height / z) * FREE_FRACTION, SCALES.least, SCALES.framing);
    if (terrain && !(this.bears(box) && box.max.y > this.floor - 0.05)) this.show(atHeight(middle, box.min.y), terrain);
    else this.centre = { x: middle.x, z: middle.z };
  }

  climb(step: 1 | -1, terrain: Terrain): void {
    const floors = findStoreys(terrain).map(({ level }) => level);
    const next = step > 0 ? floors.find((level) => level > this.floor) : floors.findLast((level) => level < this.floor);
    this.floor = next ?? this.floor;
  }
}
