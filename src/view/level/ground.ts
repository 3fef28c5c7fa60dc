import { cliffFacetFor } from '../../content/art/budget/land-cost.ts';
import { atHeight, cross, length, normalise, subtract, type Vec } from '../../space/math/vector.ts';
import type { HeightField } from '../../space/terrain/height-field.ts';
import {
  addLand,
  coverTintAt,
  isPlainLand,
  steepnessAt,
  type LandCover,
  type LandPoint,
} from '../country/land-surface.ts';
import type { MeshBuilder, SmoothVertex } from './mesh-builder.ts';

/** The normal at a point of the grid, from the slope between its neighbours. */
function smoothNormalAt(field: HeightField, column: number, row: number): Vec {
  const { columns, rows } = field;
  const across = subtract(
    field.pointAt(Math.min(columns - 1, column + 1), row),
    field.pointAt(Math.max(0, column - 1), row),
  );
  const along = subtract(
    field.pointAt(column, Math.min(rows - 1, row + 1)),
    field.pointAt(column, Math.max(0, row - 1)),
  );
  return normalise(cross(along, across));
}

/**
 * Adds a height field with the same triangles as its collision, and its sides and underside. Plain land is one smooth
 * mesh. Cliffs and shores are built triangle by triangle.
 */
export function addGround(builder: MeshBuilder, field: HeightField, cover: LandCover): void {
  const { columns, rows } = field;
  const points = Array.from({ length: rows * columns }, (_, at): LandPoint => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    return { at: field.pointAt(column, row), normal: smoothNormalAt(field, column, row) };
  });
  const isPlain = points.map((point) => isPlainLand(point, cover));
  const plain: number[] = [];
  const mixed: LandPoint[][] = [];
  for (let at = 0; at < (rows - 1) * columns; at++) {
    if (at % columns === columns - 1) continue;
    for (const triangle of [
      [at, at + columns, at + columns + 1],
      [at, at + columns + 1, at + 1],
    ]) {
      if (triangle.every((corner) => isPlain[corner])) plain.push(...triangle);
      else mixed.push(triangle.map((corner) => points[corner]));
    }
  }
  // The texture is laid as on a floor, so it runs on across neighbouring fields.
  const vertices = points.map(({ at, normal }): SmoothVertex => ({
    point: at,
    normal,
    uv: [-at.x, at.z],
    tint: coverTintAt(cover, at),
  }));
  builder.smoothMesh(vertices, plain, cover.material);
  const cliffArea = mixed
    .filter((triangle) => triangle.some((point) => steepnessAt(point) > 0))
    .reduce((sum, [a, b, c]) => sum + length(cross(subtract(b.at, a.at), subtract(c.at, a.at))) / 2, 0);
  const facet = cliffFacetFor(cliffArea);
  for (const triangle of mixed) addLand(builder, triangle, cover, facet);
  addSides(builder, field, cover.steep ?? cover.material);
}

function addSides(builder: MeshBuilder, field: HeightField, material: string): void {
  const [east, south] = [field.columns - 1, field.rows - 1];
  const run = (count: number, pointAt: (step: number) => Vec): Vec[] =>
    Array.from({ length: count }, (_, step) => pointAt(step));
  const edges = [
    run(south, (step) => field.pointAt(0, step)),
    run(east, (step) => field.pointAt(step, south)),
    run(south, (step) => field.pointAt(east, south - step)),
    run(east, (step) => field.pointAt(east - step, 0)),
  ];
  const under = (point: Vec): Vec => atHeight(point, field.bottom);
  const faceStyle = { material };
  builder.loft([edges.flat().map(under), edges.flat()], faceStyle);
  builder.polygon(edges.map(([corner]) => under(corner)).toReversed(), faceStyle);
}
