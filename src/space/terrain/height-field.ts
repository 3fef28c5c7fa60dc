import { Hull } from '../collision/hull.ts';
import { uprightPolyhedron, type RayIntersection } from '../collision/polyhedra.ts';
import { EPSILON, boundsOf, centreOf, intersects, sizeOf, type Box } from '../math/box.ts';
import { rectangleOf } from '../math/polygon.ts';
import { clamp, cos, sin } from '../math/scalar.ts';
import { UP, atHeight, normalise, scale, vec, type Vec } from '../math/vector.ts';
import { COST, WorkMeter } from '../work/work-meter.ts';
import type { GroundSolid } from './solids.ts';

/** Ground is at least this many metres thick, so that a height of 0 still covers the floor under it. */
const MIN_DEPTH = 0.005;
/** The most hulls that one field keeps. They are made again when needed, and come out the same. */
const MAX_CACHED = 20_000;
const COLUMN_FACES = uprightPolyhedron([
  [0, 0],
  [0, 1],
  [1, 0],
]).faces;

/**
 * The surface of a ground solid. Each cell is two triangles, split from its (column, row) corner to the opposite one.
 * Grid coordinates count columns in x and rows in z, and keep the world's y.
 */
export class HeightField {
  readonly columns: number;
  readonly rows: number;
  /** The world's y of the underside. */
  readonly bottom: number;
  readonly bounds: Box;
  /** The world's y of each point, row by row. */
  private readonly levels: Float64Array;
  private readonly centre: Vec;
  private readonly spacing: Vec;
  private readonly cos: number;
  private readonly sin: number;
  private readonly hulls = new Map<number, Hull>();

  constructor(
    readonly solid: GroundSolid,
    private readonly meter = new WorkMeter(),
  ) {
    const { box, heights, yaw } = solid;
    this.rows = heights.length;
    this.columns = heights[0].length;
    this.bottom = box.min.y;
    this.levels = Float64Array.from(heights.flat(), (height) => box.min.y + Math.max(height, MIN_DEPTH));
    this.centre = centreOf(box);
    this.spacing = vec(sizeOf(box).x / (this.columns - 1), 1, sizeOf(box).z / (this.rows - 1));
    [this.cos, this.sin] = [cos(yaw), sin(yaw)];
    const { min, max } = boundsOf(
      [0, this.columns - 1].flatMap((column) => [0, this.rows - 1].map((row) => this.pointAt(column, row))),
    );
    const top = this.levels.reduce((highest, each) => Math.max(highest, each));
    this.bounds = { min: atHeight(min, this.bottom), max: atHeight(max, top) };
  }

  /** A point of the grid, in world space. */
  pointAt(column: number, row: number): Vec {
    const { centre, spacing } = this;
    const [x, z] = [(column - (this.columns - 1) / 2) * spacing.x, (row - (this.rows - 1) / 2) * spacing.z];
    return vec(
      centre.x + x * this.cos + z * this.sin,
      this.levels[row * this.columns + column],
      centre.z - x * this.sin + z * this.cos,
    );
  }

  /** The point of the surface over or under a point, with its normal. It is undefined beyond the edges. */
  surfaceAt(point: Vec): { readonly point: Vec; readonly normal: Vec } | undefined {
    const { x, z } = this.toGrid(point);
    if (x < -EPSILON || z < -EPSILON || x > this.columns - 1 + EPSILON || z > this.rows - 1 + EPSILON) return undefined;
    return { point: atHeight(point, this.levelAt(x, z)), normal: this.normalAt(x, z) };
  }

  /** Visits each cell that a box may overlap, seen from above. */
  cellsUnder(box: Box, visit: (column: number, row: number) => void): void {
    if (!intersects(box, this.bounds)) return;
    const clipped = rectangleOf(box).map(({ x, z }) => {
      const { min, max } = this.bounds;
      return this.toGrid(vec(clamp(x, min.x, max.x), 0, clamp(z, min.z, max.z)));
    });
    const { min, max } = boundsOf(clipped);
    const [east, south] = [Math.min(this.columns - 2, max.x + EPSILON), Math.min(this.rows - 2, max.z + EPSILON)];
    for (let row = Math.max(0, Math.floor(min.z - EPSILON)); row <= south; row++) {
      for (let column = Math.max(0, Math.floor(min.x - EPSILON)); column <= east; column++) {
        this.meter.units += COST.rayEntry;
        visit(column, row);
      }
    }
  }

  /** The columns of earth, one under each triangle, that may reach into a box. Their order is fixed. */
  hullsWithin(box: Box): Hull[] {
    const { levels, columns } = this;
    const found: Hull[] = [];
    this.cellsUnder(box, (column, row) => {
      const at = row * columns + column;
      const diagonal = Math.max(levels[at], levels[at + columns + 1]);
      if (Math.max(diagonal, levels[at + columns]) >= box.min.y - EPSILON) found.push(this.hullAt(column, row, 0));
      if (Math.max(diagonal, levels[at + 1]) >= box.min.y - EPSILON) found.push(this.hullAt(column, row, 1));
    });
    return found;
  }

  /** Where a segment first enters the ground. A segment that starts inside hits at fraction 0. */
  ray(worldFrom: Vec, worldTo: Vec): RayIntersection | undefined {
    const [from, to] = [this.toGrid(worldFrom), this.toGrid(worldTo)];
    const entry = this.clip(from, to);
    if (!entry) return undefined;
    const { enter, leave } = entry;
    const [acrossX, acrossY, acrossZ] = [to.x - from.x, to.y - from.y, to.z - from.z];
    const clearanceAt = (at: number): number =>
      from.y + acrossY * at - this.levelAt(from.x + acrossX * at, from.z + acrossZ * at);
    let [last, above] = [enter, clearanceAt(enter)];
    if (above < -EPSILON) return { fraction: enter, normal: entry.normal };

    // The clearance is linear between the grid's lines and diagonals, so no hit can lie between two samples.
    let nextX = firstCrossing(from.x, acrossX, enter);
    let nextZ = firstCrossing(from.z, acrossZ, enter);
    let nextDiagonal = firstCrossing(from.x - from.z, acrossX - acrossZ, enter);
    while (last < leave) {
      this.meter.units++;
      const at = Math.min(nextX, nextZ, nextDiagonal, leave);
      const clearance = clearanceAt(at);
      if (clearance < -EPSILON) {
        const middle = (last + at) / 2;
        const fraction = last + (at - last) * Math.max(0, above / (above - clearance));
        return { fraction, normal: this.normalAt(from.x + acrossX * middle, from.z + acrossZ * middle) };
      }
      if (at === nextX) nextX += 1 / Math.abs(acrossX);
      if (at === nextZ) nextZ += 1 / Math.abs(acrossZ);
      if (at === nextDiagonal) nextDiagonal += 1 / Math.abs(acrossX - acrossZ);
      last = at;
      above = clearance;
    }
    return undefined;
  }

  /** The part of a segment in grid coordinates that lies in the field's box, with the normal where it enters. */
  private clip(from: Vec, to: Vec): { enter: number; leave: number; normal: Vec } | undefined {
    let [enter, leave, normal] = [0, 1, UP];
    const slab = (start: number, end: number, low: number, high: number, axis: Vec): void => {
      if (start === end) {
        if (start < low || start > high) leave = -1;
        return;
      }
      const [atLow, atHigh] = [(low - start) / (end - start), (high - start) / (end - start)];
      leave = Math.min(leave, Math.max(atLow, atHigh));
      if (Math.min(atLow, atHigh) < enter) return;
      enter = Math.min(atLow, atHigh);
      normal = start < end ? scale(axis, -1) : axis;
    };
    slab(from.y, to.y, this.bottom, this.bounds.max.y + EPSILON, UP);
    slab(from.x, to.x, 0, this.columns - 1, vec(this.cos, 0, -this.sin));
    slab(from.z, to.z, 0, this.rows - 1, vec(this.sin, 0, this.cos));
    return leave > enter ? { enter, leave, normal } : undefined;
  }

  private toGrid(point: Vec): Vec {
    const { centre, spacing } = this;
    const [x, z] = [point.x - centre.x, point.z - centre.z];
    return vec(
      (x * this.cos - z * this.sin) / spacing.x + (this.columns - 1) / 2,
      point.y,
      (x * this.sin + z * this.cos) / spacing.z + (this.rows - 1) / 2,
    );
  }

  private levelAt(x: number, z: number): number {
    const { levels, columns } = this;
    const column = clamp(Math.floor(x), 0, columns - 2);
    const row = clamp(Math.floor(z), 0, this.rows - 2);
    const at = row * columns + column;
    const more = Math.max(x - column, z - row);
    const less = Math.min(x - column, z - row);
    const beside = levels[x - column > z - row ? at + 1 : at + columns];
    return levels[at] + (beside - levels[at]) * more + (levels[at + columns + 1] - beside) * less;
  }

  private normalAt(x: number, z: number): Vec {
    const { levels, columns, spacing } = this;
    const [column, row] = [clamp(Math.floor(x), 0, columns - 2), clamp(Math.floor(z), 0, this.rows - 2)];
    const at = row * columns + column;
    const whole = levels[at + columns + 1] - levels[at];
    const riseX = x - column > z - row ? levels[at + 1] - levels[at] : levels[at + columns + 1] - levels[at + columns];
    const [slopeX, slopeZ] = [riseX / spacing.x, (whole - riseX) / spacing.z];
    return normalise(vec(-slopeX * this.cos - slopeZ * this.sin, 1, slopeX * this.sin - slopeZ * this.cos));
  }

  private hullAt(column: number, row: number, half: 0 | 1): Hull {
    const key = 2 * (row * this.columns + column) + half;
    let hull = this.hulls.get(key);
    if (hull) return hull;
    const [near, far] = [this.pointAt(column, row), this.pointAt(column + 1, row + 1)];
    const top = half === 0 ? [near, this.pointAt(column, row + 1), far] : [near, far, this.pointAt(column + 1, row)];
    const isSurrounded = column > 0 && row > 0 && column < this.columns - 2 && row < this.rows - 2;
    hull = Hull.ofCorners([...top.map((corner) => atHeight(corner, this.bottom)), ...top], COLUMN_FACES, {
      isSeamless: true,
      isSurrounded,
    });
    if (this.hulls.size >= MAX_CACHED) this.hulls.clear();
    this.hulls.set(key, hull);
    return hull;
  }
}

/** The first fraction after `after` at which `start + across * fraction` is a whole number. */
function firstCrossing(start: number, across: number, after: number): number {
  if (across === 0) return Infinity;
  const here = start + across * after;
  return after + ((across > 0 ? Math.floor(here) + 1 : Math.ceil(here) - 1) - here) / across;
}
