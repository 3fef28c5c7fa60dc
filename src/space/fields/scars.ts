// What fire and water leave on the terrain. Char lasts, and so is packed: one cell holds two bits for each of 4 × 4 tiles,
// which keeps a burnt-out house small in the history and in saves. A wet or a glowing tile also has a cell of
// its own for a while, whose `amount` is the tick at which it is dry, and whose `extra` the tick at which it burnt out.
import type { CellLayer, Entity, FieldCell, ReadonlyCellLayer } from '../../ecs/index.ts';
import { toTicks } from '../math/time.ts';
import { vec, type Vec } from '../math/vector.ts';
import { TILE_FACES } from './surface-grid.ts';

/** Char has this many steps above none. */
const CHAR_STEPS = 3;
const BLOCK = 4;
/** The seconds for which a tile glows after it has burnt out. */
export const COOLING_SECONDS = 45;
/** The lowest bit of a cell's `y` tells its kind. */
const isTileCell = ({ y }: FieldCell): boolean => (y & 1) === 1;

/** The coordinates of a tile, as a block's cell and the place of the tile's bits in its `amount`. */
interface Slot extends Vec {
  readonly shift: number;
}

/** The lattice's axis that a face looks along: 0 for y, 1 for x and 2 for z. A block extends along the other two. */
const axisOf = (face: number): number => face >> 1;

function slotOf({ x, y, z }: Vec): Slot {
  const height = Math.floor(y / TILE_FACES);
  const face = y - height * TILE_FACES;
  const axis = axisOf(face);
  const [a, b] = axis === 0 ? [x, z] : axis === 1 ? [height, z] : [height, x];
  const start = (index: number, own: number): number => (axis === own ? index : index & -BLOCK);
  const shift = 2 * (BLOCK * (a & (BLOCK - 1)) + (b & (BLOCK - 1)));
  return { x: start(x, 1), y: 2 * (start(height, 0) * TILE_FACES + face), z: start(z, 2), shift };
}

function cellAt(layer: ReadonlyCellLayer, x: number, y: number, z: number): FieldCell | undefined {
  for (const cell of layer.cellsAt(x, z)) if (cell.y === y) return cell;
  return undefined;
}

/** How much of a tile has burnt, from 0 to 1. */
export function charAt(layer: ReadonlyCellLayer, tile: Vec): number {
  if (layer.size === 0) return 0;
  const { x, y, z, shift } = slotOf(tile);
  return (((cellAt(layer, x, y, z)?.amount ?? 0) >>> shift) & CHAR_STEPS) / CHAR_STEPS;
}

/** Rounds up, so that every fire uses some of a tile's fuel. */
export function setChar(layer: CellLayer, owner: Entity, tile: Vec, char: number): void {
  const { x, y, z, shift } = slotOf(tile);
  const cell = cellAt(layer, x, y, z);
  const amount = ((cell?.amount ?? 0) & ~(CHAR_STEPS << shift)) | (Math.ceil(char * CHAR_STEPS - 1e-9) << shift);
  if (!cell && amount !== 0) layer.add({ x, y, z, owner, amount, extra: 0 });
  else if (cell && amount !== 0) layer.update(cell, amount);
  else if (cell) layer.remove(cell);
}

/** The tick at which a tile is dry. */
export const wetUntilAt = (layer: ReadonlyCellLayer, { x, y, z }: Vec): number =>
  cellAt(layer, x, 2 * y + 1, z)?.amount ?? 0;

/** The tick at which a tile burnt out, or -Infinity if it has cooled or been wet since. */
export const wentOutAt = (layer: ReadonlyCellLayer, { x, y, z }: Vec): number =>
  cellAt(layer, x, 2 * y + 1, z)?.extra || -Infinity;

/** Both are ticks, and 0 stands for neither wet nor glowing. */
export function setCondition(
  layer: CellLayer,
  owner: Entity,
  { x, y, z }: Vec,
  wetUntil: number,
  wentOut: number,
): void {
  const cell = cellAt(layer, x, 2 * y + 1, z);
  const isPlain = wetUntil === 0 && wentOut === 0;
  if (!cell && !isPlain) layer.add({ x, y: 2 * y + 1, z, owner, amount: wetUntil, extra: wentOut });
  else if (cell && !isPlain) layer.update(cell, wetUntil, wentOut);
  else if (cell) layer.remove(cell);
}

/** Removes the cells of the tiles that are dry and cold again. */
export function expireConditions(layer: CellLayer, tick: number): void {
  const isOver = ({ amount, extra }: FieldCell): boolean =>
    tick >= (extra > 0 ? extra + toTicks(COOLING_SECONDS) : amount);
  for (const { cells } of layer.groups)
    for (const cell of cells) if (isTileCell(cell) && isOver(cell)) layer.remove(cell);
}

/** The coordinates of each tile that is charred or wet, once. */
export function scarredTiles(layer: ReadonlyCellLayer): Vec[] {
  const tiles: Vec[] = [];
  for (const cell of layer.groups.flatMap(({ cells }) => cells)) {
    const { x, z, amount } = cell;
    const y = cell.y >> 1;
    if (isTileCell(cell)) {
      if (charAt(layer, vec(x, y, z)) === 0) tiles.push(vec(x, y, z));
      continue;
    }
    const axis = axisOf(y - Math.floor(y / TILE_FACES) * TILE_FACES);
    for (let index = 0; index < BLOCK * BLOCK; index++) {
      if (((amount >>> (2 * index)) & CHAR_STEPS) === 0) continue;
      const [a, b] = [Math.floor(index / BLOCK), index % BLOCK];
      const up = y + a * TILE_FACES;
      tiles.push(axis === 0 ? vec(x + a, y, z + b) : axis === 1 ? vec(x, up, z + b) : vec(x + b, up, z));
    }
  }
  return tiles;
}
