import { InstancedBufferGeometry, Mesh, PlaneGeometry, type BufferGeometry, type ShaderMaterial } from 'three';

/** A square mesh from -1 to 1. Its vertex shader places it, so three must not frustum-cull it. */
export type Quad<G extends BufferGeometry = BufferGeometry> = Mesh<G, ShaderMaterial>;

export function createQuad(material: ShaderMaterial, renderOrder = 0): Quad {
  return Object.assign(new Mesh(new PlaneGeometry(2, 2), material), { frustumCulled: false, renderOrder });
}

/** Creates `count` instances of a quad, which take one draw call. */
export function createQuads(material: ShaderMaterial, count: number, renderOrder = 0): Quad<InstancedBufferGeometry> {
  const { index, attributes } = new PlaneGeometry(2, 2);
  const geometry = new InstancedBufferGeometry().setIndex(index).setAttribute('position', attributes.position);
  geometry.instanceCount = count;
  return Object.assign(new Mesh(geometry, material), { frustumCulled: false, renderOrder });
}

/** Disposes of a mesh's geometry and material. No other mesh may share them. */
export function disposeMesh({ geometry, material }: Mesh<BufferGeometry, ShaderMaterial>): void {
  geometry.dispose();
  material.dispose();
}
