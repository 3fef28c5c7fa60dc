import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  type ShaderMaterial,
} from 'three';

/** Many squares in one draw call, each described by a row of `vec4` attributes. */
export class Batch {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  private readonly buffer: InstancedInterleavedBuffer;

  constructor(attributes: readonly string[], capacity: number, material: ShaderMaterial, order: number) {
    const square = new PlaneGeometry(2, 2);
    const stride = attributes.length * 4;
    const geometry = new InstancedBufferGeometry()
      .setIndex(square.index)
      .setAttribute('position', square.getAttribute('position'));
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * stride), stride);
    this.buffer.setUsage(DynamicDrawUsage);
    attributes.forEach((name, at) =>
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, at * 4)),
    );
    geometry.instanceCount = 0;
    this.mesh = Object.assign(new Mesh(geometry, material), { frustumCulled: false, renderOrder: order });
  }

  /** Rows past its capacity are left out. */
  show(rows: readonly (readonly number[])[]): void {
    const { buffer } = this;
    const fitting = rows.slice(0, buffer.count);
    fitting.forEach((row, index) => buffer.set(row, index * buffer.stride));
    this.mesh.geometry.instanceCount = fitting.length;
    buffer.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}
