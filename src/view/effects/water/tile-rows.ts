// The instance attributes of the liquid shader, for a tile of a pool and for the top of deep water.
import { liquidCentreOf } from '../../../space/fields/liquid-grid.ts';
import { centreOf, sizeOf, type Box } from '../../../space/math/box.ts';
import type { MaterialParams } from '../../materials/finish.ts';
import { LOOK_ATTRIBUTES, type LiquidLook } from './liquid-look.ts';
import type { PoolTiles, Tile } from './pool-tiles.ts';
import { AROUND, WALL, type TileOutline } from './tile-outline.ts';

/** With the three that three declares, these are all the 16 attributes that WebGL2 guarantees. */
export const TILE_ATTRIBUTES = [
  'place',
  'slots0',
  'slots1',
  'sills0',
  'sills1',
  'reaches',
  'corners0',
  'corners1',
  ...LOOK_ATTRIBUTES,
  'walls',
];

/** A fan of eight triangles round the centre of a 3 × 3 grid of vertices, which run from -1 to 1 in x and y. */
const RING = [0, 1, 2, 5, 8, 7, 6, 3];
export const TILE_SHAPE = {
  positions: [-1, 0, 1].flatMap((z) => [-1, 0, 1].flatMap((x) => [x, z, 0])),
  triangles: RING.flatMap((corner, at) => [4, RING[(at + 1) % RING.length], corner]),
};

/** Metres by which a tile is raised. On a slope, the floor may bulge between the centres of two cells. */
const LIFT = { level: 0.002, sloping: 0.014 };
const NO_SLOT = -1;

/** The point on a side has one coordinate that is not 0. Those come first, and then the four corners. */
function packPoints(points: TileOutline['points']): number[] {
  return [points[1][1], points[3][0], points[4][0], points[6][1], ...[0, 2, 5, 7].flatMap((at) => points[at])];
}

/** @param walls The material that its reflections are drawn in. */
export function rowOfTile(tile: Tile, tiles: PoolTiles, walls: MaterialParams): Float32Array {
  if (tile.row) return tile.row;
  const { span, slot, outline, look } = tile;
  const row = new Float32Array(4 * TILE_ATTRIBUTES.length);
  const lift = outline.isSloping ? LIFT.sloping : LIFT.level;
  row.set([liquidCentreOf(span.column.x), liquidCentreOf(span.column.z), slot, lift]);
  outline.neighbours.forEach((neighbour, at) => {
    row[4 + at] = tiles.at(neighbour.span, look)?.slot ?? NO_SLOT;
    row[12 + at] = neighbour.sill;
  });
  row.set([...packPoints(outline.points), ...look.attributes, ...walls], 20);
  return (tile.row = row);
}

/** Deep water is one large tile, with walls all round. */
export function rowOfDeepWater(bounds: Box, slot: number, look: LiquidLook, walls: MaterialParams): number[] {
  const [centre, size] = [centreOf(bounds), sizeOf(bounds)];
  return [
    [centre.x, centre.z, slot, 0],
    AROUND.map(() => NO_SLOT),
    AROUND.map(() => WALL),
    packPoints(AROUND.map(([x, z]) => [(x * size.x) / 2, (z * size.z) / 2])),
    look.attributes,
    walls,
  ].flat();
}
