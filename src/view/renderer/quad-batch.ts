import {
  DynamicDrawUsage,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type InstancedBufferGeometry,
  type ShaderMaterial,
} from 'three';
import { createQuads, disposeMesh, type Quad } from './quads.ts';

/** Draws many quads in one instanced draw call. Each quad is described by a row of `vec4` attributes. */
export class QuadBatch {
  readonly mesh: Quad<InstancedBufferGeometry>;
  private readonly buffer: InstancedInterleavedBuffer;

  constructor(attributes: readonly string[], capacity: number, material: ShaderMaterial, renderOrder = 0) {
    const stride = attributes.length * 4;
    this.mesh = createQuads(material, 0, renderOrder);
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
    this.buffer.setUsage(DynamicDrawUsage);
    attributes.forEach((name, at) =>
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, at * 4)),
    );
  }

  dispose(): void {
    disposeMesh(this.mesh);
  }

  /** Uploads the rows. Those past the capacity are dropped. */
  protected fill(rows: readonly (readonly number[])[]): void {
    const { buffer } = this;
    const fitting = rows.slice(0, buffer.count);
    fitting.forEach((row, index) => buffer.set(row, index * buffer.stride));
    this.mesh.geometry.instanceCount = fitting.length;
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, Math.max(1, fitting.length) * buffer.stride);
    buffer.needsUpdate = true;
  }
}
