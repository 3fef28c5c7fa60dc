// The contours of a height field, and the part of it that lies under water.
import { boundsOf, sizeOf } from '../../space/math/box.ts';
import { cornerAfter, normalisePolygon } from '../../space/math/polygon.ts';
import { clipPrismByAll, plansOverlap, prismOver, type Prism } from '../../space/math/prism.ts';
import { flatDistance, flatten, mix, type Vec } from '../../space/math/vector.ts';
import type { HeightField } from '../../space/terrain/height-field.ts';
import { clipSegment } from './clip.ts';
import { penStroke, polygonPath } from './pen.ts';

/** A field is drawn from at most this many cells each way. */
const MAX_CELLS = 64;
/** The heights in metres between contours. A field takes the first that gives it no more than `MAX_CONTOURS`. */
const INTERVALS = [0.5, 1, 2, 5, 10, 20, 50, 100, 500];
const MAX_CONTOURS = 10;
/** Contours lie this many metres off the round heights, at which a field is often level. */
const OFF_LEVEL = 0.013;

interface Facet {
  readonly corners: readonly Vec[];
  readonly plan: Prism;
}

/** Where the edges of a triangle cross a height, and the polygon of it that lies lower. */
function cutAt({ corners }: Facet, y: number): { readonly crossings: Vec[]; readonly below: Vec[] } {
  const [crossings, below]: Vec[][] = [[], []];
  corners.forEach((corner, index) => {
    const next = cornerAfter(corners, index);
    if (corner.y < y) below.push(corner);
    if (corner.y < y === next.y < y) return;
    const crossing = mix(corner, next, (y - corner.y) / (next.y - corner.y));
    crossings.push(crossing);
    below.push(crossing);
  });
  return { crossings, below };
}

/** A height field as the map draws it. */
export class Relief {
  private readonly facets: readonly Facet[];
  private readonly levels: readonly number[];

  constructor(field: HeightField) {
    const indices = (count: number): number[] => {
      const cells = Math.min(count - 1, MAX_CELLS);
      return Array.from({ length: cells + 1 }, (_, index) => Math.round((index * (count - 1)) / cells));
    };
    const points = indices(field.rows).map((row) => indices(field.columns).map((column) => field.pointAt(column, row)));
    this.facets = points
      .slice(1)
      .flatMap((south, row) =>
        south.slice(1).flatMap((far, column) => [
          [points[row][column], south[column], far],
          [points[row][column], far, points[row][column + 1]],
        ]),
      )
      .map((corners) => ({ corners, plan: prismOver(corners.map(flatten), 0, 0) }));
    const bounds = boundsOf(points.flat());
    const interval = INTERVALS.find((each) => sizeOf(bounds).y <= each * MAX_CONTOURS) ?? sizeOf(bounds).y;
    const lowest = Math.ceil(bounds.min.y / interval) * interval + OFF_LEVEL;
    this.levels = Array.from({ length: MAX_CONTOURS + 1 }, (_, index) => lowest + index * interval);
  }

  /** The SVG path of the contours in an area. */
  contours(area: Prism): string {
    const facets = this.facetsIn(area);
    return this.levels.map((y) => this.contour(facets, y, area)).join('');
  }

  /** The SVG paths of the water in an area whose surface is at a height, and of its shore. */
  flooded(area: Prism, y: number): { readonly water: string; readonly shore: string } {
    const facets = this.facetsIn(area);
    const water = facets.map((facet) => {
      const below = cutAt(facet, y).below.map(flatten);
      const corners = below.filter((corner, index) => flatDistance(corner, cornerAfter(below, index)) > 1e-4);
      const wet = corners.length >= 3 && clipPrismByAll(prismOver(normalisePolygon(corners), 0, 0), area.sides);
      return wet ? polygonPath(wet.corners) : '';
    });
    return { water: water.join(''), shore: this.contour(facets, y, area) };
  }

  private facetsIn(area: Prism): Facet[] {
    return this.facets.filter(({ plan }) => plansOverlap(plan, area));
  }

  private contour(facets: readonly Facet[], y: number, area: Prism): string {
    return facets
      .map((facet) => {
        const { crossings } = cutAt(facet, y);
        const ends = crossings.length === 2 ? clipSegment(crossings[0], crossings[1], area) : [];
        return ends.length > 0 ? penStroke(...ends) : '';
      })
      .join('');
  }
}
