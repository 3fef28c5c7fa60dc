import type { NavPolygon, NavTile } from './nav-polygon.ts';
import { heightOn } from './surfaces.ts';

/** A stretch of a polygon's edge across which another polygon lies. Right and left are as seen when leaving. */
export interface NavLink {
  readonly to: NavPolygon;
  readonly rightX: number;
  readonly rightZ: number;
  readonly leftX: number;
  readonly leftZ: number;
  /** The extra cost of crossing, in metres. It is `Infinity` up a ledge that can only be stepped down from. */
  readonly toll: number;
  /** Whether the walker can cross in the opposite direction. */
  readonly isReturnable: boolean;
}

/** The layout of one link: its right end on the far side, the vector from there to its left end, and its toll. */
export const RIGHT_X = 0;
export const RIGHT_Y = 1;
export const RIGHT_Z = 2;
export const ACROSS_X = 3;
export const ACROSS_Y = 4;
export const ACROSS_Z = 5;
export const TOLL = 6;
const IS_RETURNABLE = 7;
export const LINK_STRIDE = 8;

const NO_TILES: readonly NavTile[] = [];

/** A nook is on the way if a step or a drop lands in it. */
const isMain = ({ to, toll }: NavLink): boolean => toll < Infinity && (!to.isNook || toll > 0);

/** The links that leave one polygon. A search mostly waits for memory, so they are packed in flat arrays. */
export class PolygonLinks {
  /** How many a search needs when it passes by. These come first. */
  readonly mainCount: number;
  readonly targets: readonly NavPolygon[];
  readonly numbers: readonly number[];
  /** The other tiles from which the links were derived. */
  readonly tiles: readonly NavTile[];

  constructor(links: readonly NavLink[], tiles: readonly NavTile[]) {
    const main = links.filter(isMain);
    const sorted = main.concat(links.filter((link) => !isMain(link)));
    const numbers: number[] = [];
    for (const { to, rightX, rightZ, leftX, leftZ, toll, isReturnable } of sorted) {
      const rightY = heightOn(to.slope, rightX, rightZ);
      const acrossY = heightOn(to.slope, leftX, leftZ) - rightY;
      numbers.push(rightX, rightY, rightZ, leftX - rightX, acrossY, leftZ - rightZ, toll, Number(isReturnable));
    }
    this.mainCount = main.length;
    this.targets = sorted.map(({ to }) => to);
    // The copies have no spare capacity, which would double the size of a mesh.
    this.numbers = numbers.slice();
    this.tiles = tiles.length > 0 ? tiles.slice() : NO_TILES;
  }

  at(index: number): NavLink {
    const { numbers } = this;
    const at = index * LINK_STRIDE;
    return {
      to: this.targets[index],
      rightX: numbers[at + RIGHT_X],
      rightZ: numbers[at + RIGHT_Z],
      leftX: numbers[at + RIGHT_X] + numbers[at + ACROSS_X],
      leftZ: numbers[at + RIGHT_Z] + numbers[at + ACROSS_Z],
      toll: numbers[at + TOLL],
      isReturnable: numbers[at + IS_RETURNABLE] === 1,
    };
  }

  /** Whether a link can be walked: away from the polygon or, `backwards`, onto it. */
  leads(index: number, direction: 'forwards' | 'backwards'): boolean {
    const at = index * LINK_STRIDE;
    return direction === 'forwards' ? this.numbers[at + TOLL] < Infinity : this.numbers[at + IS_RETURNABLE] === 1;
  }
}
