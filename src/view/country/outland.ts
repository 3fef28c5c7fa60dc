import { MathUtils } from 'three';
import { boundsOf, centreOf, expandBox, sizeOf, type Box } from '../../space/math/box.ts';
import { closestInPolygon, polygonContains } from '../../space/math/polygon.ts';
import { atHeight, flatDistance, normalise, vec, type Vec } from '../../space/math/vector.ts';
import type { Horizon, HorizonKind } from '../../space/terrain/horizon.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { smoothNoise } from '../util/rock-noise.ts';
import type { LandPoint } from './land-surface.ts';

const { lerp, smoothstep, clamp } = MathUtils;

/** The grid's least spacing in metres, its most cells across the level, and the growth of each cell beyond that. */
const GRID = { spacing: 1.25, across: 64, growth: 1.13 };
/** How far the land reaches beyond the level, and over how far it turns into the horizon's, in metres. */
const REACH = 300;
const BLEND = 36;
/** The earth over a buried room in metres, and the gradient of the hill round it. */
const COVER = { depth: 2, gradient: 0.7 };

/** The height field of the land beyond a level's outdoor rooms. It continues their ground, and runs to the horizon. */
export class Outland {
  readonly xs: readonly number[];
  readonly zs: readonly number[];
  private readonly heights: Float32Array;
  private readonly centre: Vec;

  /**
   * @param outdoors The rooms from whose edges the land starts. There is at least one.
   * @param buried The rooms over which it rises.
   */
  constructor(
    terrain: Terrain,
    outdoors: readonly Room[],
    buried: readonly Room[],
    private readonly horizon: Horizon,
    private readonly seaLevel: number,
  ) {
    const area = boundsOf(outdoors.flatMap(({ bounds }) => [bounds.min, bounds.max]));
    this.centre = centreOf(area);
    const spacing = Math.max(GRID.spacing, Math.max(sizeOf(area).x, sizeOf(area).z) / GRID.across);
    this.xs = gridLines(area.min.x, area.max.x, spacing);
    this.zs = gridLines(area.min.z, area.max.z, spacing);
    const corners = outdoors.flatMap((room) => room.outline.map((corner) => groundHeight(terrain, room, corner)));
    const inland = Math.max(seaLevel + 2, corners.reduce((sum, each) => sum + each) / corners.length);
    this.heights = new Float32Array(this.xs.length * this.zs.length).map((_, index) => {
      const point = vec(this.xs[index % this.xs.length], 0, this.zs[Math.floor(index / this.xs.length)]);
      const { room, edge, metres } = nearestEdge(outdoors, point);
      return lerp(
        groundHeight(terrain, room, edge),
        this.farHeight(point, metres, inland),
        smoothstep(metres, 0, BLEND),
      );
    });
    for (const { bounds } of buried) this.bury(bounds);
  }

  /** A point of the grid. */
  pointAt(column: number, row: number): LandPoint {
    const { xs, zs } = this;
    const heightOf = (across: number, along: number): number => this.heights[along * xs.length + across];
    const [west, east] = [Math.max(0, column - 1), Math.min(xs.length - 1, column + 1)];
    const [north, south] = [Math.max(0, row - 1), Math.min(zs.length - 1, row + 1)];
    const slopeX = (heightOf(east, row) - heightOf(west, row)) / (xs[east] - xs[west]);
    const slopeZ = (heightOf(column, south) - heightOf(column, north)) / (zs[south] - zs[north]);
    return { at: vec(xs[column], heightOf(column, row), zs[row]), normal: normalise(vec(-slopeX, 1, -slopeZ)) };
  }

  heightAt(x: number, z: number): number {
    const { xs, zs, heights } = this;
    const [column, row] = [cellOf(xs, x), cellOf(zs, z)];
    const across = clamp((x - xs[column]) / (xs[column + 1] - xs[column]), 0, 1);
    const at = row * xs.length + column;
    return lerp(
      lerp(heights[at], heights[at + 1], across),
      lerp(heights[at + xs.length], heights[at + xs.length + 1], across),
      clamp((z - zs[row]) / (zs[row + 1] - zs[row]), 0, 1),
    );
  }

  /** The height that the horizon asks for, so many metres from the level. Neighbouring sectors blend into each other. */
  private farHeight(point: Vec, metres: number, inland: number): number {
    const noise = (wavelength: number): number => smoothNoise(point.x / wavelength, wavelength, point.z / wavelength);
    const ridges = 0.55 + 0.35 * noise(170) - 0.25 * Math.abs(noise(75)) + 0.06 * noise(27);
    const heights: Record<HorizonKind, number> = {
      town: inland,
      sea: this.seaLevel - 9,
      hills: inland + 2.5 * noise(19) + ridges * Math.min(70, 4 + 0.36 * metres),
      none: inland - 20 - 3 * metres,
    };
    const { length } = this.horizon;
    const sector = sectorAt(this.horizon, this.centre, point) + 0.1 * noise(60) + length;
    const [first, second] = [0, 1].map((step) => heights[this.horizon[(Math.floor(sector) + step) % length]]);
    return lerp(first, second, smoothstep(sector % 1, 0.15, 0.85));
  }

  private bury(room: Box): void {
    const { xs, zs, heights } = this;
    const { min, max } = expandBox(room, BLEND);
    // Each cell that the room reaches into is raised at all its corners.
    const gapTo = (lines: readonly number[], index: number, low: number, high: number): number =>
      Math.max(0, low - (lines[index + 1] ?? Infinity), (lines[index - 1] ?? -Infinity) - high);
    for (let row = cellOf(zs, min.z); row <= cellOf(zs, max.z) + 1; row++) {
      for (let column = cellOf(xs, min.x); column <= cellOf(xs, max.x) + 1; column++) {
        const gap = Math.hypot(gapTo(xs, column, room.min.x, room.max.x), gapTo(zs, row, room.min.z, room.max.z));
        const top = room.max.y + COVER.depth + smoothNoise(xs[column] / 9, 0, zs[row] / 9) - COVER.gradient * gap;
        heights[row * xs.length + column] = Math.max(heights[row * xs.length + column], top);
      }
    }
  }
}

/** The bearing of a point, in sectors of the horizon, from 0 up to their number. */
export function sectorAt({ length }: Horizon, centre: Vec, { x, z }: Vec): number {
  return MathUtils.euclideanModulo(Math.atan2(centre.x - x, centre.z - z) / (2 * Math.PI), 1) * length;
}

/** The top of the ground at a point of a room, or its floor. */
export function groundHeight({ grounds }: Terrain, { bounds }: Room, point: Vec): number {
  return grounds.reduce((top, field) => Math.max(top, field.surfaceAt(point)?.point.y ?? top), bounds.min.y);
}

function nearestEdge(rooms: readonly Room[], point: Vec): { room: Room; edge: Vec; metres: number } {
  let nearest = { room: rooms[0], edge: point, metres: Infinity };
  for (const room of rooms) {
    const { min, max } = room.bounds;
    if (Math.max(min.x - point.x, point.x - max.x, min.z - point.z, point.z - max.z) >= nearest.metres) continue;
    const edge = polygonContains(room.outline, point) ? point : atHeight(closestInPolygon(room.outline, point), 0);
    const metres = flatDistance(edge, point);
    if (metres < nearest.metres) nearest = { room, edge, metres };
  }
  return nearest;
}

/** Lines that are even from `low` to `high`, and ever further apart beyond. */
function gridLines(low: number, high: number, spacing: number): number[] {
  const count = Math.max(1, Math.round((high - low) / spacing));
  const lines = Array.from({ length: count + 1 }, (_, line) => lerp(low, high, line / count));
  for (let [step, beyond] = [spacing, spacing]; beyond < REACH; beyond += step = Math.min(16, step * GRID.growth)) {
    lines.unshift(low - beyond);
    lines.push(high + beyond);
  }
  return lines;
}

/** The index of the last line but one that is not past a coordinate, by binary search. */
function cellOf(lines: readonly number[], coordinate: number): number {
  let [low, high] = [0, lines.length - 2];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (lines[middle] <= coordinate) low = middle;
    else high = middle - 1;
  }
  return low;
}
