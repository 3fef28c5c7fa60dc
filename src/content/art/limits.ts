/** Limits on the cost of a level's art, including the stock art. See docs/modding/levels.md. */
export const ART_LIMITS = {
  /** Sounds in a level. Each is a howler object, with a request and a decode. */
  sounds: 2000,
  /** Total seconds of all variations and sound files. A second takes 128 kB of memory. */
  soundSeconds: 2700,
  /** Total seconds of layers to synthesise, over all repeats and variations. Each takes 2 to 11 ms, in a worker. */
  layerSeconds: 15_000,
  /** Samples in one file, over all channels: ten minutes of 48 kHz stereo. A browser decodes them all at once. */
  fileSamples: 10 * 60 * 48_000 * 2,
  /** Materials in a level: the texture array layers that WebGL2 guarantees. Each takes 2.8 MB on the GPU. */
  materials: 256,
  /** Pixels in one image. A pixel takes 4 bytes while it is decoded. */
  imagePixels: 8192 * 8192,
  imageSide: 16_384,
  /** Pixels in all images, which are decoded one after another. */
  pixels: 600_000_000,
  /** Limits on one model, with its repeats, mirrors and borrowed models expanded. */
  modelParts: 20_000,
  modelVertices: 400_000,
  modelTriangles: 1_000_000,
  modelJoints: 1000,
  /** Depth to which models may borrow one another's parts, or be `like` one another. */
  modelDepth: 64,
  /** Limits on all models together. A vertex takes 60 bytes, and as much again on the GPU. */
  parts: 500_000,
  vertices: 5_000_000,
  triangles: 10_000_000,
  /** Triangles in the models of all the entities that a level starts with. */
  placedTriangles: 50_000_000,
  /** Vertices in the trim and house fronts of one room, which is one mesh. */
  roomVertices: 2_000_000,
  /** Meshes that one model collides by, and the corners to which the hull of each is simplified. */
  collisionParts: 256,
  collisionCorners: 64,
  /** Vertices in all rooms and solids. */
  terrainVertices: 8_000_000,
  /** How many times over the solids may fill the level's bounding box. Each is baked into the ambient occlusion. */
  solidOverlap: 100,
};

/** A count for a message, such as "1,200". */
export const formatCount = (count: number): string => Math.ceil(count).toLocaleString('en');
