import { Color } from 'three';
import { grow, meets, sizeOf, type Box } from '../../space/math/box.ts';
import { normalise, subtract } from '../../space/math/vector.ts';
import { carveAll } from '../../space/terrain/carve.ts';
import { between, seededRandom, type Random } from '../util/random.ts';
import { barOutline, boxOf, outlineOf, patch, pointIn, type Frame, type Outline, type Point } from './frame.ts';
import type { Dress, MeshBuilder } from './mesh-builder.ts';

/** Pieces of trim that are smaller than this many metres are left out. */
const MIN_PIECE_SIZE = 0.03;

/** A rectangular wall, floor or ceiling, with methods that add trim to it. Its corner is the frame's origin. */
export class WallSurface {
  readonly random: Random;

  /**
   * @param holes Rectangles that trim must not cross.
   * @param fixtures World-space boxes, such as lamps and shelves, that optional trim avoids.
   */
  constructor(
    readonly mason: MeshBuilder,
    readonly frame: Frame,
    readonly width: number,
    readonly height: number,
    readonly holes: readonly Box[] = [],
    readonly fixtures: readonly Box[] = [],
  ) {
    this.random = seededRandom(frame.origin.x, frame.origin.y, frame.origin.z, frame.z.x, frame.z.z);
  }

  /** Returns the same surface with another mesh builder. */
  by(builder: MeshBuilder): WallSurface {
    return new WallSurface(builder, this.frame, this.width, this.height, this.holes, this.fixtures);
  }

  /** Whether an area overlaps no hole. */
  isWhole(area: Box): boolean {
    const inner = grow(area, -0.005);
    return !this.holes.some((hole) => meets(hole, inner));
  }

  /** Whether an area overlaps no hole, and has no fixture in front of it. */
  isFree(area: Box): boolean {
    const space = boxOf(this.frame, area, 0.01, 0.3);
    return this.isWhole(area) && !this.fixtures.some((fixture) => meets(fixture, space));
  }

  /** Returns the intervals along which a horizontal band meets no hole. */
  runs(bottom: number, top: number, from = 0, to = this.width): Point[] {
    const band = patch(from, bottom, to, top);
    const cuts = this.holes
      .filter((hole) => meets(hole, grow(band, -0.005)))
      .map(({ min, max }) => patch(min.x, bottom, max.x, top));
    return carveAll(band, cuts)
      .map(({ min, max }): Point => [min.x, max.x])
      .filter(([left, right]) => right - left > MIN_PIECE_SIZE);
  }

  /** Adds a flat panel, with the holes cut out. */
  line(area: Box, depth: number, faceStyle: Dress): void {
    for (const part of carveAll(area, this.holes)) {
      this.mason.polygon(
        outlineOf(part).map(([x, y]) => pointIn(this.frame, x, y, depth)),
        faceStyle,
      );
    }
  }

  /** Adds one stone or plank, regardless of holes. */
  block(outline: Outline, depth: number, faceStyle: Dress, back = 0): void {
    this.mason.prism(this.frame, outline, [back, depth], faceStyle);
  }

  /** Adds a horizontal or vertical bar, with the holes cut out. Its grain runs along it. */
  member(area: Box, depth: number, material: string): void {
    const size = sizeOf(area);
    const faceStyle = { ...this.piece(material), grain: size.x > size.y ? this.frame.x : this.frame.y };
    for (const part of carveAll(area, this.holes)) {
      if (Math.min(sizeOf(part).x, sizeOf(part).y) > MIN_PIECE_SIZE) this.block(outlineOf(part), depth, faceStyle);
    }
  }

  /** Adds a slanting bar, regardless of holes. */
  strut(from: Point, to: Point, width: number, depth: number, material: string, back = 0): void {
    const grain = normalise(subtract(pointIn(this.frame, ...to), pointIn(this.frame, ...from)));
    this.block(barOutline(from, to, width), depth, { ...this.piece(material), grain }, back);
  }

  /**
   * Sweeps a profile of (depth, height), listed upwards, along the surface. It stops at holes, and is mitred in
   * corners.
   */
  mould(profile: Outline, faceStyle: Dress): void {
    const [bottom, top] = [profile[0][1], profile[profile.length - 1][1]];
    const closed: Outline = [[0, bottom], ...profile, [0, top]];
    for (const [left, right] of this.runs(bottom, top)) {
      const start = closed.map(([depth, y]) => pointIn(this.frame, Math.max(left, Math.min(depth, right)), y, depth));
      const end = closed.map(([depth, y]) =>
        pointIn(this.frame, Math.min(right, Math.max(this.width - depth, left)), y, depth),
      );
      for (let at = 1; at < closed.length; at++) {
        this.mason.polygon([start[at - 1], end[at - 1], end[at], start[at]], faceStyle);
        const [low, high] = [closed[at - 1][1], closed[at][1]];
        if (left > 0)
          this.mason.polygon(
            [start[at - 1], start[at], pointIn(this.frame, left, high), pointIn(this.frame, left, low)],
            faceStyle,
          );
        if (right < this.width)
          this.mason.polygon(
            [end[at], end[at - 1], pointIn(this.frame, right, low), pointIn(this.frame, right, high)],
            faceStyle,
          );
      }
    }
  }

  /** Returns a face style with a random tint and texture offset, so that a piece differs from its neighbours. */
  piece(material: string): Dress {
    return { material, tint: new Color().setScalar(between(this.random, 0.74, 1.1)), shift: this.random() * 9 };
  }
}
