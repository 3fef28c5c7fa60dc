import { atHeight, cross, normalise, subtract, type Vec } from '../../space/math/vector.ts';
import type { HeightField } from '../../space/terrain/height-field.ts';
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

/** Adds a height field as one smooth mesh, with the same triangles as its collision, and its sides and underside. */
export function addGround(builder: MeshBuilder, field: HeightField): void {
  const { columns, rows, solid } = field;
  const vertices: SmoothVertex[] = [];
  const triangles: number[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const point = field.pointAt(column, row);
      // The texture is laid as on a floor, so it runs on across neighbouring fields.
      vertices.push({ point, normal: smoothNormalAt(field, column, row), uv: [-point.x, point.z] });
      const at = row * columns + column;
      if (row < rows - 1 && column < columns - 1)
        triangles.push(at, at + columns, at + columns + 1, at, at + columns + 1, at + 1);
    }
  }
  builder.smoothMesh(vertices, triangles, solid.material);
  addSides(builder, field);
}

function addSides(builder: MeshBuilder, field: HeightField): void {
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
  const faceStyle = { material: field.solid.material };
  builder.loft([edges.flat().map(under), edges.flat()], faceStyle);
  builder.polygon(edges.map(([corner]) => under(corner)).toReversed(), faceStyle);
}
