/** A binary glTF file of one upright triangle, 4 m wide and 3 m high, that glows in this colour. */
export function triangleGlb(glow: number[]): Buffer {
  const points = Buffer.from(new Float32Array([-2, 0, 0, 2, 0, 0, 0, 3, 0]).buffer);
  const json = JSON.stringify({
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ emissiveFactor: glow, doubleSided: true }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-2, 0, 0], max: [2, 3, 0] }],
    bufferViews: [{ buffer: 0, byteLength: points.length }],
    buffers: [{ byteLength: points.length }],
  });
  const number = (value) => Buffer.from(new Uint32Array([value]).buffer);
  const chunk = (kind, bytes) => Buffer.concat([number(bytes.length), Buffer.from(kind), bytes]);
  const text = Buffer.from(json.padEnd(Math.ceil(json.length / 4) * 4));
  const body = Buffer.concat([chunk('JSON', text), chunk('BIN\0', points)]);
  return Buffer.concat([Buffer.from('glTF'), number(2), number(12 + body.length), body]);
}
