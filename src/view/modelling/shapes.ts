import type { BufferGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { PartSpec } from '../../content/art/models.ts';
import { boulder } from './boulder.ts';
import { box, extrude } from './flat-shapes.ts';
import { cylinder, lathe, ring, sphere, tube } from './round-shapes.ts';

/** A mesh from a glTF file. The `uuid` represents it in the model's cache key. */
export interface ImportedShape {
  readonly uuid: string;
  readonly shape: () => BufferGeometry;
  readonly blended: boolean;
  /** The material whose layer holds its emissive texture. */
  readonly emissive: { readonly material: string } | undefined;
}

export interface ModelPart extends PartSpec {
  readonly imported?: ImportedShape;
}

/** Builds a part's untransformed geometry: indexed, with positions, normals and UVs in metres. A group has none. */
export function shapeOf(part: ModelPart): BufferGeometry | undefined {
  let shape = rawShapeOf(part);
  if (!shape) return undefined;
  if (part.flat && shape.index) {
    shape = shape.toNonIndexed();
    shape.computeVertexNormals();
  }
  if (!shape.index) shape.setIndex(Array.from({ length: shape.getAttribute('position').count }, (_, index) => index));
  if (!part.twoSided) return shape;
  const inner = reverseFaces(shape.clone());
  const { array } = inner.getAttribute('normal');
  for (let index = 0; index < array.length; index++) array[index] = -array[index];
  return mergeGeometries([shape, inner]);
}

export function reverseFaces(geometry: BufferGeometry): BufferGeometry {
  geometry.index?.array.reverse();
  return geometry;
}

function rawShapeOf(part: ModelPart): BufferGeometry | undefined {
  if (part.imported) return part.imported.shape();
  if (part.box) return box(part.box, part);
  if (part.cylinder) return cylinder(part.cylinder, part);
  if (part.sphere) return sphere(part.sphere, part);
  if (part.boulder) return boulder(part.boulder);
  if (part.ring) return ring(part.ring, part);
  if (part.lathe) return lathe(part.lathe, part);
  if (part.tube) return tube(part.tube, part);
  return part.extrude && extrude(part.extrude, part);
}
