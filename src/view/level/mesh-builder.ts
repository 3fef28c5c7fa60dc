import { Color, MathUtils } from 'three';
import { Hull } from '../../space/collision/hull.ts';
import type { Box } from '../../space/math/box.ts';
import { UP, addScaled, cross, dot, length, normalise, scale, vec, type Vec } from '../../space/math/vector.ts';
import type { MaterialLibrary } from '../materials/library.ts';
import {
  rectOutline,
  surfaceToWorld,
  type SurfaceFrame,
  type SurfaceOutline,
  type SurfacePoint,
} from './surface-frame.ts';
import { VertexBuffer } from './vertex-buffer.ts';
import type { SurfaceVertex, WallBend } from './wall-bend.ts';

/** The material of a face, and how its texture is laid on it. */
export interface FaceStyle {
  readonly material: string;
  readonly tint?: Color;
  /** The direction of the texture's v axis, and so of wood grain. By default v runs up the slope. */
  readonly grain?: Vec;
  /** An offset of the texture in metres, so that neighbouring pieces differ. */
  readonly shift?: number;
}

/** A vertex that several triangles share. Its UV is in metres. */
export interface SmoothVertex {
  readonly point: Vec;
  readonly normal: Vec;
  readonly uv: SurfacePoint;
  readonly tint?: Color;
}

const SOUTH = vec(0, 0, 1);
const UNTINTED = new Color(1, 1, 1);

/** Builds polygons, prisms and lathed shapes, in any materials, into one vertex buffer. */
export class MeshBuilder {
  readonly buffer = new VertexBuffer();
  private castsShadow = true;
  /** Where the polygons of a builder from `bentBy` go. */
  private target: { readonly builder: MeshBuilder; readonly bend: WallBend } | undefined;

  /** @param chamfer Metres cut from the edges of prisms. It doubles their triangles, so distant scenery uses 0. */
  constructor(
    private readonly materials: Pick<MaterialLibrary, 'paramsOf' | 'recipeOf'>,
    private readonly chamfer = 0.012,
  ) {}

  /** Returns a builder that takes geometry on an unrolled wall, and adds it to this one, wrapped round the wall. */
  bentBy(bend: WallBend): MeshBuilder {
    const bent = new MeshBuilder(this.materials, this.chamfer);
    bent.target = { builder: this, bend };
    return bent;
  }

  /** Runs `build`, and leaves the geometry that it adds out of the shadow mesh. */
  shadowless(build: () => void): void {
    this.castsShadow = false;
    build();
    this.castsShadow = true;
  }

  /**
   * Adds a convex polygon. The corners run anticlockwise, seen from the front. A curved surface passes its own normals
   * and UVs.
   */
  polygon(
    corners: readonly Vec[],
    faceStyle: FaceStyle,
    rounded?: { normals: readonly Vec[]; uvs: SurfaceOutline },
  ): void {
    const area = areaOf(corners);
    if (length(area) < 1e-7) return;
    const normal = normalise(area);
    const wanted =
      faceStyle.grain && Math.abs(dot(faceStyle.grain, normal)) < 0.95
        ? faceStyle.grain
        : Math.abs(normal.y) < 0.99
          ? UP
          : SOUTH;
    const v = normalise(addScaled(wanted, normal, -dot(wanted, normal)));
    const u = cross(v, normal);
    const { shift = 0 } = faceStyle;
    const { fit, size, picture } = this.materials.recipeOf(faceStyle.material);
    const stretch = this.target?.bend.stretchFor(size) ?? 1;
    const along = (axis: Vec, { x, y, z }: Vec): number => x * stretch * axis.x + y * axis.y + z * axis.z;
    const metres =
      rounded?.uvs ?? corners.map((each): SurfacePoint => [along(u, each) + shift, along(v, each) + shift * 1.7]);
    const uvs = fit && !rounded ? stretched(metres, size) : metres;
    const aspect = picture && !fit ? picture.aspect : 1;
    const vertices = corners.map((point, at): SurfaceVertex => ({
      point,
      normal: rounded?.normals[at] ?? normal,
      uv: [uvs[at][0], uvs[at][1] * aspect],
    }));
    if (!this.target) return this.emit(vertices, faceStyle);
    for (const piece of this.target.bend.wrap(vertices)) this.target.builder.emit(piece, faceStyle);
  }

  /** Adds an indexed mesh. Every three numbers of `triangles` are vertices that run anticlockwise. */
  smoothMesh(vertices: readonly SmoothVertex[], triangles: readonly number[], material: string): void {
    const params = this.materials.paramsOf(material);
    const aspect = this.materials.recipeOf(material).picture?.aspect ?? 1;
    for (const { point, normal, uv, tint = UNTINTED } of vertices)
      this.buffer.addVertex(point, normal, uv[0], uv[1] * aspect, tint, params);
    this.buffer.addTriangles(vertices.length, triangles, this.castsShadow);
  }

  private emit(vertices: readonly SurfaceVertex[], { material, tint = UNTINTED }: FaceStyle): void {
    const params = this.materials.paramsOf(material);
    for (const { point, normal, uv } of vertices) this.buffer.addVertex(point, normal, uv[0], uv[1], tint, params);
    this.buffer.addPolygon(vertices.length, this.castsShadow);
  }

  /**
   * Extrudes a convex, anticlockwise outline along the frame's z, and chamfers its front edges. It has no back face.
   */
  prism(
    frame: SurfaceFrame,
    outline: SurfaceOutline,
    [back, front]: SurfacePoint,
    faceStyle: FaceStyle,
    chamfer = this.chamfer,
  ): void {
    const ring = (points: SurfaceOutline, depth: number): Vec[] =>
      points.map(([x, y]) => surfaceToWorld(frame, x, y, depth));
    const rings = [ring(outline, back), ring(outline, front - chamfer)];
    if (chamfer > 0) rings.push(ring(inset(outline, chamfer), front));
    this.loft(rings, faceStyle);
    this.polygon(rings[rings.length - 1], faceStyle);
  }

  /** Joins each ring of points to the next with quads. The rings run anticlockwise, seen from beyond the last. */
  loft(rings: readonly (readonly Vec[])[], faceStyle: FaceStyle): void {
    for (let level = 1; level < rings.length; level++) {
      const [low, high] = [rings[level - 1], rings[level]];
      for (let at = 0; at < low.length; at++) {
        const next = (at + 1) % low.length;
        this.polygon([low[at], low[next], high[next], high[at]], faceStyle);
      }
    }
  }

  /** Revolves a profile of (fraction of the radius, height) about the frame's y. The frame's x and z are the radii. */
  lathe(frame: SurfaceFrame, profile: SurfaceOutline, sides: number, faceStyle: FaceStyle): void {
    const girth = Math.PI * (length(frame.x) + length(frame.z));
    for (let level = 1; level < profile.length; level++) {
      const [low, high] = [profile[level - 1], profile[level]];
      const flare = (low[0] - high[0]) * length(frame.x);
      for (let side = 0; side < sides; side++) {
        const corners = (
          [
            [side, low],
            [side + 1, low],
            [side + 1, high],
            [side, high],
          ] as const
        ).map(([step, [fraction, y]]) => {
          const angle = (2 * Math.PI * step) / sides;
          const outward = normalise(addScaled(scale(frame.x, Math.sin(angle)), frame.z, Math.cos(angle)));
          return {
            point: surfaceToWorld(frame, Math.sin(angle) * fraction, y, Math.cos(angle) * fraction),
            normal: normalise(addScaled(scale(outward, high[1] - low[1]), frame.y, flare)),
            uv: [(girth * step) / sides, frame.origin.y + y + (fraction - 1) * length(frame.x)] as const,
          };
        });
        const rounded = { normals: corners.map(({ normal }) => normal), uvs: corners.map(({ uv }) => uv) };
        this.polygon(
          corners.map(({ point }) => point),
          faceStyle,
          rounded,
        );
      }
    }
  }

  hull({ form, vertices }: Hull, faceStyle: FaceStyle): void {
    for (const face of form.faces)
      this.polygon(
        face.map((corner) => vertices[corner]),
        faceStyle,
      );
  }

  /** Adds all six faces of a box that lies in a frame. */
  cuboid(frame: SurfaceFrame, area: Box, depths: SurfacePoint, faceStyle: FaceStyle): void {
    const outline = rectOutline(area);
    this.prism(frame, outline, depths, faceStyle, 0);
    this.polygon(outline.map(([x, y]) => surfaceToWorld(frame, x, y, depths[0])).toReversed(), faceStyle);
  }

  box(box: Box, faceStyle: FaceStyle): void {
    this.hull(Hull.ofBox(box), faceStyle);
  }
}

/** Returns a vector along the polygon's normal whose length is twice its area (Newell's method). */
function areaOf(corners: readonly Vec[]): Vec {
  const sum = { x: 0, y: 0, z: 0 };
  let last = corners[corners.length - 1];
  for (const next of corners) {
    sum.x += last.y * next.z - last.z * next.y;
    sum.y += last.z * next.x - last.x * next.z;
    sum.z += last.x * next.y - last.y * next.x;
    last = next;
  }
  return sum;
}

/** Scales an outline to fill a square. */
function stretched(outline: SurfaceOutline, size: number): SurfaceOutline {
  const [xs, ys] = [0, 1].map((axis) => outline.map((point) => point[axis]));
  const fraction = (value: number, all: number[]): number =>
    MathUtils.inverseLerp(Math.min(...all), Math.max(...all), value);
  return outline.map(([x, y]) => [fraction(x, xs) * size, fraction(y, ys) * size]);
}

function inset(outline: SurfaceOutline, metres: number): SurfaceOutline {
  const inward = ([ax, ay]: SurfacePoint, [bx, by]: SurfacePoint): SurfacePoint => {
    const size = Math.hypot(bx - ax, by - ay) || 1;
    return [(ay - by) / size, (bx - ax) / size];
  };
  return outline.map((corner, at) => {
    const [ax, ay] = inward(outline[(at + outline.length - 1) % outline.length], corner);
    const [bx, by] = inward(corner, outline[(at + 1) % outline.length]);
    const reach = metres / Math.max(0.2, 1 + ax * bx + ay * by);
    return [corner[0] + (ax + bx) * reach, corner[1] + (ay + by) * reach];
  });
}
