import {
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type ShaderMaterial,
} from 'three';

const FIRST_CAPACITY = 256;

/** Draws any number of copies of one small shape in one call. Each copy is described by a row of `vec4` attributes. */
export class InstanceRows {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  private buffer: InstancedInterleavedBuffer;

  constructor(
    private readonly attributes: readonly string[],
    shape: { readonly positions: readonly number[]; readonly triangles: number[] },
    material: ShaderMaterial,
  ) {
    const geometry = new InstancedBufferGeometry().setIndex(shape.triangles);
    geometry.setAttribute('position', new BufferAttribute(Float32Array.from(shape.positions), 3));
    geometry.instanceCount = 0;
    this.mesh = Object.assign(new Mesh(geometry, material), { frustumCulled: false });
    this.buffer = this.allocate(FIRST_CAPACITY);
  }

  get count(): number {
    return this.mesh.geometry.instanceCount;
  }

  fill(rows: readonly ArrayLike<number>[]): void {
    if (rows.length > this.buffer.count) {
      // three frees a geometry's buffers, and forgets how many instances they hold, only when it is disposed of.
      this.mesh.geometry.dispose();
      this.buffer = this.allocate(2 * rows.length);
    }
    const { buffer } = this;
    rows.forEach((row, index) => buffer.set(row, index * buffer.stride));
    this.mesh.geometry.instanceCount = rows.length;
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, Math.max(1, rows.length) * buffer.stride);
    buffer.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  private allocate(capacity: number): InstancedInterleavedBuffer {
    const stride = 4 * this.attributes.length;
    const buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
    buffer.setUsage(DynamicDrawUsage);
    this.attributes.forEach((name, at) =>
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, 4 * at)),
    );
    return buffer;
  }
}
