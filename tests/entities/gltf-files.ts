import { crc32, deflateSync } from 'node:zlib';

/** A PNG whose pixel at (x, y), from the top left, is `[red, green, blue, alpha]`. */
export function png(width: number, height: number, pixel: (x: number, y: number) => number[]): Buffer {
  const word = (value: number) => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value]);
  const chunk = (kind: string, ...data: Buffer[]) => {
    const body = Buffer.concat([Buffer.from(kind), ...data]);
    return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
  };
  const rows = Array.from({ length: height }, (_, y) => [0, Array.from({ length: width }, (_, x) => pixel(x, y))]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', word(width), word(height), Buffer.from([8, 6, 0, 0, 0])),
    chunk('IDAT', deflateSync(Buffer.from(rows.flat(3)))),
    chunk('IEND'),
  ]);
}

/** The positions, UVs and indices of an upright metre square that faces +z. */
export const SQUARE = Buffer.concat([
  Buffer.from(Float32Array.of(-0.5, 0, 0, 0.5, 0, 0, 0.5, 1, 0, -0.5, 1, 0).buffer),
  Buffer.from(Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0).buffer),
  Buffer.from(Uint16Array.of(0, 1, 2, 0, 2, 3).buffer),
]);

export const embed = (bytes: Buffer) => `data:application/octet-stream;base64,${bytes.toString('base64')}`;

/** A glTF file of that square, with any keys replaced. */
export const squareGltf = (keys: object = {}) => ({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, indices: 2, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0.5, 0.25, 1], metallicFactor: 0 } }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 4, type: 'VEC3', min: [-0.5, 0, 0], max: [0.5, 1, 0] },
    { bufferView: 1, componentType: 5126, count: 4, type: 'VEC2' },
    { bufferView: 2, componentType: 5123, count: 6, type: 'SCALAR' },
  ],
  bufferViews: [
    { buffer: 0, byteLength: 48 },
    { buffer: 0, byteOffset: 48, byteLength: 32 },
    { buffer: 0, byteOffset: 80, byteLength: 12 },
  ],
  buffers: [{ uri: embed(SQUARE), byteLength: SQUARE.length }],
  ...keys,
});

const CUBE = Buffer.from(
  Float32Array.from({ length: 24 }, (_, at) => ((Math.floor(at / 3) >> (at % 3)) & 1) - 0.5).buffer,
);
const CUBE_FACES = Buffer.from([
  0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
]);

/** A glTF file whose mesh 0 is a metre cube round the origin. The scene holds the nodes that are no node's children. */
export const cubesGltf = (nodes: { children?: number[]; [key: string]: unknown }[]) => ({
  asset: { version: '2.0' },
  scenes: [{ nodes: [...nodes.keys()].filter((index) => !nodes.some(({ children }) => children?.includes(index))) }],
  nodes,
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 8, type: 'VEC3', min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
    { bufferView: 1, componentType: 5121, count: 36, type: 'SCALAR' },
  ],
  bufferViews: [
    { buffer: 0, byteLength: 96 },
    { buffer: 0, byteOffset: 96, byteLength: 36 },
  ],
  buffers: [{ uri: embed(Buffer.concat([CUBE, CUBE_FACES])) }],
});

/** The glTF keys that put a texture on the square. */
export const pictured = (uri: string) => ({
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
  textures: [{ source: 0 }],
  images: [{ uri }],
});

export function squareGlb(keys: object = {}): Buffer {
  const text = JSON.stringify(squareGltf({ buffers: [{ byteLength: SQUARE.length }], ...keys }));
  const json = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const chunks = Buffer.concat([
    words(json.length),
    Buffer.from('JSON'),
    json,
    words(SQUARE.length),
    Buffer.from('BIN\0'),
    SQUARE,
  ]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + chunks.length), chunks]);
}
