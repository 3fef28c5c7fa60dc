import { holds, type Box } from '../math/box.ts';
import { isSameVec, vec } from '../math/vector.ts';
import { SPACING, TILE_MASK, TILE_SHIFT, WAYS, columnsOf, rowsOf, type Tile } from './tile.ts';

/** What a metre costs along a wall or a ledge; and through a place that he shuns, or up a step that is not easy. */
const TIGHT_TOLL = 2.5;
export const DEAR_TOLL = 25;

/** Spots of one tile between which he walks both ways by easy steps. They are all shunned, or none is. */
export interface Patch {
  /** The spot that stands for it: near its middle, and in the open if any is. */
  readonly centre: number;
  readonly size: number;
  /** The steps that lead out of it, each as `WAYS * spot + way`. */
  readonly gates: readonly number[];
  /** Where they led when it was last asked. */
  border: Border | undefined;
}

/** A tile that a patch's gates lead into. Its patches are known by number, so that old ones can be let go. */
export interface Side {
  readonly column: number;
  readonly row: number;
  readonly serial: number;
}

/** The cheapest way into another patch, whose centre is numbered as in its own tile. */
export interface Exit {
  readonly side: Side;
  readonly centre: number;
  tolls: number;
}

/** It holds for one who takes this drop, while each side has the same patches. */
export interface Border {
  readonly drop: number;
  readonly sides: readonly Side[];
  readonly exits: readonly Exit[];
}

/** A tile as a traveller who shuns some places judges it. Spots are numbered as in the tile. */
export class Patches {
  private static readonly last = new WeakMap<Tile, Patches>();
  private static made = 0;

  readonly serial = ++Patches.made;
  /** For each spot: what a metre there costs, and its patch. */
  readonly tolls: Float32Array;
  readonly numbers: Int32Array;
  readonly all: Patch[] = [];

  private constructor(
    private readonly tile: Tile,
    private readonly easyStep: number,
    private readonly shuns: readonly Box[],
  ) {
    const { length } = tile.heights;
    this.tolls = new Float32Array(length);
    this.numbers = new Int32Array(length).fill(-1);
    for (let spot = 0; spot < length; spot++)
      this.tolls[spot] = shuns.length > 0 && this.isShunned(spot) ? DEAR_TOLL : tile.tight[spot] ? TIGHT_TOLL : 1;
    for (let spot = 0; spot < length; spot++) if (this.numbers[spot] < 0) this.all.push(this.flood(spot));
  }

  /** @param easyStep In metres. It goes with the build, and so is always the same for one tile. */
  static of(tile: Tile, easyStep: number, shuns: readonly Box[]): Patches {
    let patches = Patches.last.get(tile);
    const known = patches?.shuns;
    const isSame = ({ min, max }: Box, index: number): boolean =>
      isSameVec(min, shuns[index].min) && isSameVec(max, shuns[index].max);
    if (!patches || known?.length !== shuns.length || !known.every(isSame))
      Patches.last.set(tile, (patches = new Patches(tile, easyStep, shuns)));
    return patches;
  }

  private isShunned(spot: number): boolean {
    const { tile } = this;
    const place = vec(tile.columnOf(spot) * SPACING, tile.heights[spot], tile.rowOf(spot) * SPACING);
    return this.shuns.some((box) => holds(box, place));
  }

  private flood(seed: number): Patch {
    const { tile, numbers } = this;
    const number = (numbers[seed] = this.all.length);
    const spots = [seed];
    const doubtful: number[] = [];
    for (const spot of spots) {
      for (let way = 0; way < WAYS; way++) {
        if (tile.landings[WAYS * spot + way] < 0) continue;
        const next = this.landingWithin(spot, way);
        if (next >= 0 && numbers[next] === number) continue;
        if (next >= 0 && numbers[next] < 0 && this.joins(spot, way, next))
          numbers[spots[spots.push(next) - 1]] = number;
        // In the open, a slanting step out of the tile leads nowhere that a straight one does not.
        else if (next >= 0 || tile.tight[spot] || columnsOf(way) * rowsOf(way) === 0) doubtful.push(WAYS * spot + way);
      }
    }
    const gates = doubtful.filter(
      (step) => numbers[this.landingWithin(Math.floor(step / WAYS), step % WAYS)] !== number,
    );
    return { centre: this.centreOf(spots), size: spots.length, gates, border: undefined };
  }

  /** Where a step lands; -1 if that is nowhere, or in another tile. */
  private landingWithin(spot: number, way: number): number {
    const { points, firsts, landings } = this.tile;
    const across = (points[spot] >> TILE_SHIFT) + columnsOf(way);
    const down = (points[spot] & TILE_MASK) + rowsOf(way);
    const layer = landings[WAYS * spot + way];
    return layer < 0 || (across | down) & ~TILE_MASK ? -1 : firsts[(across << TILE_SHIFT) | down] + layer;
  }

  private joins(spot: number, way: number, next: number): boolean {
    const { tile, tolls } = this;
    return (
      Math.abs(tile.heights[next] - tile.heights[spot]) <= this.easyStep &&
      (tolls[spot] === DEAR_TOLL) === (tolls[next] === DEAR_TOLL) &&
      this.landingWithin(next, WAYS - 1 - way) === spot
    );
  }

  private centreOf(spots: readonly number[]): number {
    const { tile, tolls } = this;
    const column = spots.reduce((sum, spot) => sum + tile.columnOf(spot), 0) / spots.length;
    const row = spots.reduce((sum, spot) => sum + tile.rowOf(spot), 0) / spots.length;
    const away = (spot: number): number => Math.abs(tile.columnOf(spot) - column) + Math.abs(tile.rowOf(spot) - row);
    return spots.reduce((best, spot) => ((tolls[spot] - tolls[best] || away(spot) - away(best)) < 0 ? spot : best));
  }
}
