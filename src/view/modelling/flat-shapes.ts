import {
  BoxGeometry,
  ExtrudeGeometry,
  Float32BufferAttribute,
  Shape,
  Vector2,
  Vector3,
  type BufferGeometry,
} from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import type { PartSpec } from '../../content/art/models.ts';
import { tableRows } from './table.ts';

const SIGNS = [-1, 1];

export function box(size: NonNullable<PartSpec['box']>, { bevel = 0, taper }: PartSpec): BufferGeometry {
  if (bevel === 0 && !taper) return projectTexture(new BoxGeometry(...size));
  const cut = Math.min(bevel, 0.45 * Math.min(...size));
  const corners = SIGNS.flatMap((x) => SIGNS.flatMap((y) => SIGNS.map((z) => new Vector3(x, y, z))));
  const points = corners.flatMap((signs) => {
    const half = new Vector3(...size).divideScalar(2);
    if (taper && signs.y > 0) half.multiply(new Vector3(taper[0], 1, taper[1]));
    // A bevelled corner is three points, each left on one of the faces that meet there.
    return [0, 1, 2].map((axis) =>
      half.clone().subScalar(cut).setComponent(axis, half.getComponent(axis)).multiply(signs),
    );
  });
  return projectTexture(new ConvexGeometry(points));
}

export function extrude({ x, y, depth }: NonNullable<PartSpec['extrude']>, part: PartSpec): BufferGeometry {
  const outline = new Shape(tableRows([x, y], part.smooth, true).map((row) => new Vector2().fromArray(row)));
  const cut = Math.min(part.bevel ?? 0, 0.45 * depth);
  const bevel = { bevelEnabled: cut > 0, bevelSize: cut, bevelThickness: cut, bevelOffset: -cut, bevelSegments: 1 };
  const geometry = new ExtrudeGeometry(outline, { depth: depth - 2 * cut, ...bevel });
  return projectTexture(geometry.translate(0, 0, cut - depth / 2));
}

/** Projects UVs in metres onto each face, with v along the shape's longest side, as the grain of sawn wood runs. */
function projectTexture(geometry: BufferGeometry): BufferGeometry {
  const positions = geometry.getAttribute('position');
  const normals = geometry.getAttribute('normal');
  geometry.computeBoundingBox();
  const size = geometry.boundingBox?.getSize(new Vector3()) ?? new Vector3();
  const shortestFirst = [0, 2, 1].toSorted((a, b) => size.getComponent(a) - size.getComponent(b));
  const uvs: number[] = [];
  for (let vertex = 0; vertex < positions.count; vertex++) {
    const lean = (axis: number): number => Math.abs(normals.getComponent(vertex, axis));
    const facing = shortestFirst.reduce((best, axis) => (lean(axis) > lean(best) + 0.01 ? axis : best));
    for (const axis of shortestFirst) if (axis !== facing) uvs.push(positions.getComponent(vertex, axis));
  }
  geometry.clearGroups();
  return geometry.setAttribute('uv', new Float32BufferAttribute(uvs, 2));
}
