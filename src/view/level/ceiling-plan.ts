import { intervalInPlan, type Prism } from '../../space/math/prism.ts';
import { UP, addScaled, atHeight, cross, dot, subtract, type Vec } from '../../space/math/vector.ts';
import type { WallRun } from './wall-runs.ts';

/** A straight line under the ceiling, from one edge of it to another. */
export interface CeilingChord {
  readonly start: Vec;
  readonly direction: Vec;
  readonly length: number;
}

/** The flat ceiling of a room of any plan, less its openings. It tells where beams and arches can go. */
export class CeilingPlan {
  /** @param level The ceiling's y. */
  constructor(
    private readonly pieces: readonly Prism[],
    private readonly runs: readonly WallRun[],
    readonly level: number,
  ) {}

  /** The stretches of a line that have ceiling above them, in metres from `through`. */
  private intervalsOn(through: Vec, direction: Vec): [number, number][] {
    const intervals = this.pieces.map((piece) => intervalInPlan(piece, through, direction)).filter((each) => !!each);
    const merged: [number, number][] = [];
    for (const [from, to] of intervals.toSorted((a, b) => a[0] - b[0])) {
      const last = merged.at(-1);
      if (last && from < last[1] + 0.002) last[1] = Math.max(last[1], to);
      else merged.push([from, to]);
    }
    return merged;
  }

  /** The chords of a line, between two distances along it. */
  chordsOn(through: Vec, direction: Vec, from = -Infinity, to = Infinity): CeilingChord[] {
    return this.intervalsOn(through, direction).flatMap(([first, last]) => {
      const [start, end] = [Math.max(from, first), Math.min(to, last)];
      if (end - start < 0.1) return [];
      return { start: atHeight(addScaled(through, direction, start), this.level), direction, length: end - start };
    });
  }

  /** Where a line that runs `offset` metres beside a chord starts and ends, so that a beam meets a slanting wall. */
  endsBeside({ start, direction, length }: CeilingChord, offset: number): [number, number] {
    const beside = this.intervalsOn(addScaled(start, cross(direction, UP), offset), direction);
    const nearest = (end: 0 | 1): number =>
      beside.map((each) => each[end]).find((at) => Math.abs(at - end * length) < 4 * Math.abs(offset)) ?? end * length;
    return [nearest(0), nearest(1)];
  }

  /** The height in metres of unbroken wall below each end of a chord. It is undefined where the chord meets no wall. */
  supportsOf({ start, direction, length }: CeilingChord): (number | undefined)[] {
    return [start, addScaled(start, direction, length)].map((foot) => {
      for (const { facets, surface } of this.runs) {
        let before = 0;
        for (const { origin, right, normal, width } of facets) {
          const offset = subtract(foot, origin);
          const along = dot(offset, right);
          if (Math.abs(dot(offset, normal)) < 0.01 && along > -0.01 && along < width + 0.01) {
            const x = before + along;
            const below = surface.holes.filter(({ min, max }) => min.x < x + 0.3 && max.x > x - 0.3);
            return surface.height - Math.max(0, ...below.map(({ max }) => max.y + 0.2));
          }
          before += width;
        }
      }
      return undefined;
    });
  }
}
