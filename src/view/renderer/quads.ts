import { InstancedBufferGeometry, Mesh, PlaneGeometry, type BufferGeometry, type ShaderMaterial } from 'three';

/** A square from -1 to 1. Its vertex shader places it, so three cannot cull it. */
export type Quad<G extends BufferGeometry = BufferGeometry> = Mesh<G, ShaderMaterial>;

export function createQuad(material: ShaderMaterial, renderOrder = 0): Quad {
  return Object.assign(new Mesh(new PlaneGeometry(2, 2), material), { frustumCulled: false, renderOrder });
}

/** Many, in one draw call. */
export function createQuads(material: ShaderMaterial, count: number, renderOrder = 0): Quad<InstancedBufferGeometry> {
  const { index, attributes } = new PlaneGeometry(2, 2);
  const geometry = new InstancedBufferGeometry().setIndex(index).setAttribute('position', attributes.position);
  geometry.instanceCount = count;
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false, renderOrder });
}

/** For a mesh that shares neither its geometry nor its material. */
export function disposeMesh({ geometry, material }: Mesh<BufferGeometry, ShaderMaterial>): void {
  geometry.dispose();
  material.dispose();
}
