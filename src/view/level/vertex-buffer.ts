import { BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute, type Color } from 'three';
import type { Vec } from '../../space/math/vector.ts';
import type { Coat } from '../materials/finish.ts';

/** The attributes of a corner, in order, with their sizes. */
const LAYOUT = { position: 3, normal: 3, uv: 2, color: 3, coat: 4 };
const STRIDE = 15;

/** The corners and triangles of one geometry for the lit material, as they are gathered. */
export class VertexBuffer {
  /** `STRIDE` numbers for each corner. */
  private numbers = new Float32Array(256 * STRIDE);
  private count = 0;
  private readonly indices: number[] = [];
  /** Those of the indices that cast shadows. */
  private readonly shading: number[] = [];

  addCorner(place: Vec, normal: Vec, u: number, v: number, { r, g, b }: Color, coat: Coat): void {
    let to = this.count++ * STRIDE;
    if (to === this.numbers.length) {
      const larger = new Float32Array(2 * to);
      larger.set(this.numbers);
      this.numbers = larger;
    }
    const { numbers } = this;
    numbers[to++] = place.x;
    numbers[to++] = place.y;
    numbers[to++] = place.z;
    numbers[to++] = normal.x;
    numbers[to++] = normal.y;
    numbers[to++] = normal.z;
    numbers[to++] = u;
    numbers[to++] = v;
    numbers[to++] = r;
    numbers[to++] = g;
    numbers[to++] = b;
    for (let part = 0; part < coat.length; part++) numbers[to++] = coat[part];
  }

  /** Joins that many of the last corners into a convex polygon. */
  join(corners: number, castsShadow: boolean): void {
    const first = this.count - corners;
    for (let last = first + 2; last < this.count; last++) {
      this.indices.push(first, last - 1, last);
      if (castsShadow) this.shading.push(first, last - 1, last);
    }
  }

  /** The whole, and the part of it that casts shadows. They share their corners. */
  finish(): Record<'body' | 'shadow', BufferGeometry> {
    const buffer = new InterleavedBuffer(this.numbers.slice(0, this.count * STRIDE), STRIDE);
    const body = new BufferGeometry().setIndex(this.indices);
    let offset = 0;
    for (const [name, size] of Object.entries(LAYOUT)) {
      body.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
      offset += size;
    }
    // Without the normals, three would compile another shader for it.
    const { position, normal } = body.attributes;
    const shadow = new BufferGeometry().setAttribute('position', position).setAttribute('normal', normal);
    return { body, shadow: shadow.setIndex(this.shading) };
  }
}
