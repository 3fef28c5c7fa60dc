/** What a level's art may cost, stock included. docs/modding/levels.md gives the measured cost at each limit. */
export const ART_LIMITS = {
  /** Each is an object of howler's, with a request and a decode. */
  sounds: 2000,
  /** Seconds of all takes and sound files. One is 128 kB in memory. */
  soundSeconds: 2700,
  /** Seconds of layers to synthesise, over all repeats and takes. One takes 2 to 11 ms, in a worker. */
  layerSeconds: 15_000,
  /** Samples of one file over all its channels: ten minutes of 48 kHz stereo. A browser decodes them all at once. */
  fileSamples: 10 * 60 * 48_000 * 2,
  /** The layers of a texture array that WebGL2 guarantees. One is 2.8 MB on the GPU. */
  materials: 256,
  /** Of one image. A pixel is 4 bytes while it is decoded. */
  imagePixels: 8192 * 8192,
  imageSide: 16_384,
  /** Of all the images, which are decoded one after another. */
  pixels: 600_000_000,
  /** Of one model, with its repeats, mirrors and borrowed models unfolded. */
  modelParts: 20_000,
  modelVertices: 400_000,
  modelTriangles: 1_000_000,
  modelJoints: 1000,
  /** Models that borrow or are like one another. */
  modelDepth: 64,
  /** Of all the models. A vertex is 60 bytes, and as much again on the GPU. */
  parts: 500_000,
  vertices: 5_000_000,
  triangles: 10_000_000,
  /** Of the models of all the entities that a level starts with. */
  placedTriangles: 50_000_000,
  /** Of the trim and house fronts of one room, which is one mesh; and of all rooms and solids. */
  roomVertices: 2_000_000,
  terrainVertices: 8_000_000,
  /** How many times over the solids may fill the box round the level. Each is baked into the ambient occlusion. */
  solidOverlap: 100,
};

/** A count for a message, such as "1,200". */
export const formatCount = (count: number): string => Math.ceil(count).toLocaleString('en');
