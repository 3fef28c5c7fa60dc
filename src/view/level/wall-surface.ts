import { Color } from 'three';
import { expandBox, intersects, sizeOf, type Box } from '../../space/math/box.ts';
import { normalisePolygon } from '../../space/math/polygon.ts';
import { prismMeetsBox, prismOver, type Prism } from '../../space/math/prism.ts';
import { flatten, normalise, subtract, type Vec } from '../../space/math/vector.ts';
import { carveAll } from '../../space/math/carve-boxes.ts';
import { randomBetween, seededRandom, type VisualRandom } from '../util/random.ts';
import type { FaceStyle, MeshBuilder } from './mesh-builder.ts';
import {
  barOutline,
  divide,
  pairs,
  rectOutline,
  surfaceRect,
  surfaceToWorld,
  type SurfaceFrame,
  type SurfaceOutline,
  type SurfacePoint,
} from './surface-frame.ts';
import type { WallBend } from './wall-bend.ts';

/** Pieces of trim that are smaller than this many metres are left out. */
const MIN_PIECE_SIZE = 0.03;

/** How a wall lies on the plan. */
interface WallShape {
  /** Set if the wall is curved or tapers. The surface's frame is then that of the unrolled wall. */
  readonly bend?: WallBend;
  /**
   * How far a moulding is cut back at the left and the right end, for each metre of its depth: 1 in a square corner,
   * and -1 round one. A closed ring has no ends.
   */
  readonly mitres: SurfacePoint | undefined;
}

/** A rectangular wall, floor or ceiling, with methods that add trim to it. Its corner is the frame's origin. */
export class WallSurface {
  readonly random: VisualRandom;
  /** Takes geometry in the coordinates of `frame`. */
  readonly builder: MeshBuilder;

  /**
   * @param holes Rectangles that trim must not cross.
   * @param fixtures World-space boxes, such as lamps and shelves, that optional trim avoids.
   */
  constructor(
    private readonly worldBuilder: MeshBuilder,
    readonly frame: SurfaceFrame,
    readonly width: number,
    readonly height: number,
    readonly holes: readonly Box[] = [],
    readonly fixtures: readonly Box[] = [],
    private readonly shape: WallShape = { mitres: [1, 1] },
  ) {
    this.builder = shape.bend ? worldBuilder.bentBy(shape.bend) : worldBuilder;
    this.random = seededRandom(frame.origin.x, frame.origin.y, frame.origin.z, frame.z.x, frame.z.z);
  }

  /** Returns the same surface with another mesh builder. */
  withBuilder(builder: MeshBuilder): WallSurface {
    return new WallSurface(builder, this.frame, this.width, this.height, this.holes, this.fixtures, this.shape);
  }

  /** Returns the part of the surface below a height. */
  upTo(height: number): WallSurface {
    return new WallSurface(this.worldBuilder, this.frame, this.width, height, this.holes, this.fixtures, this.shape);
  }

  get isRing(): boolean {
    return !this.shape.mitres;
  }

  /** The width of a bay. A ring has an even number of them, so that beams can cross it from pilaster to pilaster. */
  bayWidth(about: number): number {
    const bays = this.isRing ? 2 * Math.max(2, Math.round(this.width / about / 2)) : Math.round(this.width / about);
    return this.width / Math.max(1, bays);
  }

  /** Where one bay meets the next. */
  bayLines(about: number): number[] {
    return divide(0, this.width, this.bayWidth(about)).slice(this.isRing ? 0 : 1, -1);
  }

  worldPoint(x: number, y: number, depth = 0): Vec {
    const point = surfaceToWorld(this.frame, x, y, depth);
    return this.shape.bend?.place(point).point ?? point;
  }

  /** The space that an area of an upright wall fills between two depths: one prism for each facet. */
  prismsOver({ min, max }: Box, back: number, front: number): Prism[] {
    const { y } = this.frame.origin;
    return pairs([min.x, ...(this.shape.bend?.creasesBetween(min.x, max.x) ?? []), max.x]).map(([left, right]) => {
      const plan = rectOutline(surfaceRect(left, back, right, front));
      const corners = normalisePolygon(plan.map(([x, depth]) => flatten(this.worldPoint(x, 0, depth))));
      return prismOver(corners, y + min.y, y + max.y);
    });
  }

  /** The whole width between two heights. It reaches round outer corners, to meet a lining of this depth. */
  lining(bottom: number, top: number, depth: number): Box {
    const [left, right] = this.shape.mitres ?? [0, 0];
    return surfaceRect(Math.min(0, left * depth), bottom, this.width - Math.min(0, right * depth), top);
  }

  /** Whether an area overlaps no hole. */
  isUnbroken(area: Box): boolean {
    const inner = expandBox(area, -0.005);
    return !this.holes.some((hole) => intersects(hole, inner));
  }

  /** Whether an area overlaps no hole, and has no fixture in front of it. */
  isFree(area: Box): boolean {
    if (!this.isUnbroken(area)) return false;
    const space = this.fixtures.length > 0 ? this.prismsOver(area, 0.01, 0.3) : [];
    return !space.some((prism) => this.fixtures.some((fixture) => prismMeetsBox(prism, fixture)));
  }

  /** Returns the intervals along which a horizontal band meets no hole. */
  unbrokenSpans(bottom: number, top: number, from = 0, to = this.width): SurfacePoint[] {
    const band = surfaceRect(from, bottom, to, top);
    const cuts = this.holes
      .filter((hole) => intersects(hole, expandBox(band, -0.005)))
      .map(({ min, max }) => surfaceRect(min.x, bottom, max.x, top));
    return carveAll(band, cuts)
      .map(({ min, max }): SurfacePoint => [min.x, max.x])
      .filter(([left, right]) => right - left > MIN_PIECE_SIZE);
  }

  /** Adds a flat panel, with the holes cut out. */
  panel(area: Box, depth: number, faceStyle: FaceStyle): void {
    for (const part of carveAll(area, this.holes)) {
      this.builder.polygon(
        rectOutline(part).map(([x, y]) => surfaceToWorld(this.frame, x, y, depth)),
        faceStyle,
      );
    }
  }

  /** Adds one stone or plank, regardless of holes. */
  block(outline: SurfaceOutline, depth: number, faceStyle: FaceStyle, back = 0): void {
    this.builder.prism(this.frame, outline, [back, depth], faceStyle);
  }

  /** Adds a horizontal or vertical bar, with the holes cut out. Its grain runs along it. */
  bar(area: Box, depth: number, material: string): void {
    const size = sizeOf(area);
    const faceStyle = { ...this.variedStyle(material), grain: size.x > size.y ? this.frame.x : this.frame.y };
    for (const part of carveAll(area, this.holes)) {
      if (Math.min(sizeOf(part).x, sizeOf(part).y) > MIN_PIECE_SIZE) this.block(rectOutline(part), depth, faceStyle);
    }
  }

  /** Adds a slanting bar, regardless of holes. */
  strut(from: SurfacePoint, to: SurfacePoint, width: number, depth: number, material: string, back = 0): void {
    const grain = normalise(subtract(surfaceToWorld(this.frame, ...to), surfaceToWorld(this.frame, ...from)));
    this.block(barOutline(from, to, width), depth, { ...this.variedStyle(material), grain }, back);
  }

  /**
   * Sweeps a profile of (depth, height), listed upwards, along the surface. It stops at holes, and is mitred in
   * corners.
   */
  mould(profile: SurfaceOutline, faceStyle: FaceStyle): void {
    const [bottom, top] = [profile[0][1], profile[profile.length - 1][1]];
    const closed: SurfaceOutline = [[0, bottom], ...profile, [0, top]];
    const [leftMitre, rightMitre] = this.shape.mitres ?? [0, 0];
    for (const [left, right] of this.unbrokenSpans(bottom, top)) {
      const [lowest, highest] = [left > 0 ? left : -Infinity, right < this.width ? right : Infinity];
      const start = closed.map(([depth, y]) =>
        surfaceToWorld(this.frame, Math.max(lowest, Math.min(leftMitre * depth, right)), y, depth),
      );
      const end = closed.map(([depth, y]) =>
        surfaceToWorld(this.frame, Math.min(highest, Math.max(this.width - rightMitre * depth, left)), y, depth),
      );
      for (let at = 1; at < closed.length; at++) {
        this.builder.polygon([start[at - 1], end[at - 1], end[at], start[at]], faceStyle);
        const [low, high] = [closed[at - 1][1], closed[at][1]];
        if (left > 0 || leftMitre < 0)
          this.builder.polygon(
            [start[at - 1], start[at], surfaceToWorld(this.frame, left, high), surfaceToWorld(this.frame, left, low)],
            faceStyle,
          );
        if (right < this.width || rightMitre < 0)
          this.builder.polygon(
            [end[at], end[at - 1], surfaceToWorld(this.frame, right, low), surfaceToWorld(this.frame, right, high)],
            faceStyle,
          );
      }
    }
  }

  /** Returns a face style with a random tint and texture offset, so that a piece differs from its neighbours. */
  variedStyle(material: string): FaceStyle {
    return { material, tint: new Color().setScalar(randomBetween(this.random, 0.74, 1.1)), shift: this.random() * 9 };
  }
}
