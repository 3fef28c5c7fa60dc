import { BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute, type Color } from 'three';
import type { Vec } from '../../space/math/vector.ts';
import type { MaterialParams } from '../materials/finish.ts';

/** The attributes of a vertex, in order, with their sizes. */
const LAYOUT = { position: 3, normal: 3, uv: 2, color: 3, materialParams: 4 };
const STRIDE = 15;

/** Collects the vertices and triangles of one geometry for the surface shader. */
export class VertexBuffer {
  /** `STRIDE` numbers for each vertex. */
  private numbers = new Float32Array(256 * STRIDE);
  private count = 0;
  private readonly indices: number[] = [];
  /** The indices of the triangles that cast shadows. */
  private readonly shadowIndices: number[] = [];

  addVertex(
    position: Vec,
    normal: Vec,
    u: number,
    v: number,
    { r, g, b }: Color,
    materialParams: MaterialParams,
  ): void {
    let to = this.count++ * STRIDE;
    if (to === this.numbers.length) {
      const larger = new Float32Array(2 * to);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    const { numbers } = this;
    numbers[to++] = position.x;
    numbers[to++] = position.y;
    numbers[to++] = position.z;
    numbers[to++] = normal.x;
    numbers[to++] = normal.y;
    numbers[to++] = normal.z;
    numbers[to++] = u;
    numbers[to++] = v;
    numbers[to++] = r;
    numbers[to++] = g;
    numbers[to++] = b;
    for (let part = 0; part < materialParams.length; part++) numbers[to++] = materialParams[part];
  }

  /** Triangulates the last `corners` vertices as a convex polygon. */
  addPolygon(corners: number, castsShadow: boolean): void {
    const first = this.count - corners;
    for (let last = first + 2; last < this.count; last++) {
      this.indices.push(first, last - 1, last);
      if (castsShadow) this.shadowIndices.push(first, last - 1, last);
    }
  }

  /** Adds triangles between the last `corners` vertices, which are numbered from 0. */
  addTriangles(corners: number, triangles: readonly number[], castsShadow: boolean): void {
    const first = this.count - corners;
    for (const corner of triangles) {
      this.indices.push(first + corner);
      if (castsShadow) this.shadowIndices.push(first + corner);
    }
  }

  /** Returns the whole geometry, and the part of it that casts shadows. The two share one vertex buffer. */
  finish(): Record<'body' | 'shadow', BufferGeometry> {
    const buffer = new InterleavedBuffer(this.numbers.slice(0, this.count * STRIDE), STRIDE);
    const body = new BufferGeometry().setIndex(this.indices);
    let offset = 0;
    for (const [name, size] of Object.entries(LAYOUT)) {
      body.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
      offset += size;
    }
    // The shadow geometry keeps the normals, because three would compile another shader variant without them.
    const { position, normal } = body.attributes;
    const shadow = new BufferGeometry().setAttribute('position', position).setAttribute('normal', normal);
    return { body, shadow: shadow.setIndex(this.shadowIndices) };
  }
}
