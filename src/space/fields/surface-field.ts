// Fire on the terrain. A tile's cell is written when it catches and when it goes out, and its heat follows from the tick,
// so a fire adds little to the history.
import type { FieldCell, ReadonlyCellLayer, ReadonlyWorld } from '../../ecs/index.ts';
import { clamp } from '../math/scalar.ts';
import { TICKS_PER_SECOND } from '../math/time.ts';
import { addScaled, raise, vec, type Vec } from '../math/vector.ts';
import type { Room } from '../terrain/room.ts';
import type { CellShape, SpatialField } from './field.ts';
import type { Obstructions } from './obstructions.ts';
import { CHAR_LAYER, FLAME_LAYER } from './properties.ts';
import { charAt, scarredTiles, wentOutAt, wetUntilAt } from './scars.ts';
import { SURFACE_TILE, type SurfaceGrid, type SurfaceTile } from './surface-grid.ts';

/** A flame cell's `amount` is the ticks for which it burns, and its `extra` the tick at which it goes out. */
export const ticksAlight = ({ amount, extra }: FieldCell, tick: number): number => tick - (extra - amount);

/** How far in metres flames stand off a floor, and off a wall or a ceiling. */
const FLOOR_FLAME_HEIGHT = 0.45;
const FLAME_DEPTH = 0.15;
/** A flame grows for this many ticks, and dies down over this last share of its time. */
const GROWTH_TICKS = 2 * TICKS_PER_SECOND;
const DYING_SHARE = 0.35;

/** A tile that burns. */
export interface SurfaceFlame {
  readonly tile: SurfaceTile;
  /** Its owner is the `Blaze`. */
  readonly cell: FieldCell;
  /** From 0 to 1. It rises as the tile catches, and falls as it burns out. */
  readonly heat: number;
  /** How much of the tile has burnt, from 0 to 1. */
  readonly char: number;
}

/** A tile that has burnt, wholly or in part, or has been soaked. */
export interface SurfaceMark {
  readonly tile: SurfaceTile;
  /** From 0 to 1. */
  readonly char: number;
  /** The tick at which it is dry again. */
  readonly wetUntil: number;
  /** The tick at which it burnt out, or -Infinity if it has cooled or been wet since. */
  readonly wentOut: number;
}

/** Reads the burning and the charred surfaces of a World. */
export class SurfaceField implements SpatialField {
  readonly id = FLAME_LAYER;
  readonly cellSize = SURFACE_TILE;
  readonly overhang = SURFACE_TILE;
  /** The flames. */
  readonly layer: ReadonlyCellLayer;
  /** Char and wetness. Its `version` tells when `marks` has changed. */
  readonly charLayer: ReadonlyCellLayer;
  private readonly shapes = new WeakMap<FieldCell, CellShape>();

  constructor(
    world: ReadonlyWorld,
    readonly grid: SurfaceGrid,
    private readonly obstructions: Obstructions,
  ) {
    this.layer = world.cells(FLAME_LAYER);
    this.charLayer = world.cells(CHAR_LAYER);
  }

  sync(): void {
    this.obstructions.sync();
  }

  flameOn(tile: SurfaceTile): FieldCell | undefined {
    for (const cell of this.layer.cellsAt(tile.x, tile.z)) if (cell.y === tile.y) return cell;
    return undefined;
  }

  /** How much of a tile had burnt when its last flame ended, from 0 to 1. */
  charOf(tile: SurfaceTile): number {
    return charAt(this.charLayer, tile);
  }

  /** The tick at which a tile is dry. */
  wetUntil(tile: SurfaceTile): number {
    return wetUntilAt(this.charLayer, tile);
  }

  flameOf(cell: FieldCell, tick: number): SurfaceFlame | undefined {
    const tile = this.grid.tileOf(cell);
    if (!tile) return undefined;
    const age = ticksAlight(cell, tick);
    const share = clamp(age / cell.amount, 0, 1);
    const before = this.charOf(tile);
    const heat = clamp(Math.min(0.15 + age / GROWTH_TICKS, (1 - share) / DYING_SHARE), 0, 1);
    return { tile, cell, heat, char: before + (1 - before) * share };
  }

  /** Every burning tile, by the age of its `Blaze`. */
  flames(tick: number): SurfaceFlame[] {
    return this.layer.groups.flatMap(({ cells }) => cells.flatMap((cell) => this.flameOf(cell, tick) ?? []));
  }

  /** Every tile that is charred or has been wet. One that burns for the first time is only among the `flames`. */
  marks(): SurfaceMark[] {
    return scarredTiles(this.charLayer).flatMap((coordinates) => {
      const tile = this.grid.tileOf(coordinates);
      if (!tile) return [];
      return { tile, char: this.charOf(tile), wetUntil: this.wetUntil(tile), wentOut: wentOutAt(this.charLayer, tile) };
    });
  }

  shapeOf(cell: FieldCell): CellShape | undefined {
    const known = this.shapes.get(cell);
    const tile = known ? undefined : this.grid.tileOf(cell);
    if (!tile) return known;
    const { centre, normal, point } = tile;
    const tip = addScaled(centre, normal, normal.y > 0.5 ? FLOOR_FLAME_HEIGHT : FLAME_DEPTH);
    const half = (axis: keyof Vec): number =>
      (SURFACE_TILE / 2) * Math.sqrt(Math.max(0, 1 - normal[axis] * normal[axis]));
    const low = (axis: keyof Vec): number => Math.min(centre[axis], tip[axis]) - half(axis);
    const high = (axis: keyof Vec): number => Math.max(centre[axis], tip[axis]) + half(axis);
    const box = { min: vec(low('x'), low('y'), low('z')), max: vec(high('x'), high('y'), high('z')) };
    const shape = { cell, box, point };
    this.shapes.set(cell, shape);
    return shape;
  }

  /** It stands off a floor or a wall, and hangs below a ceiling, so that the entity's light and smoke start in the air. */
  anchorOf(cell: FieldCell): Vec {
    const tile = this.grid.tileOf(cell);
    if (!tile) return vec(cell.x * SURFACE_TILE, 0, cell.z * SURFACE_TILE);
    const { point, normal } = tile;
    const out =
      normal.y > 0.5 ? raise(point, 0.35) : raise(addScaled(point, normal, 0.45), normal.y < -0.5 ? -0.1 : -0.2);
    return this.obstructions.firstHit(point, out) === undefined ? out : point;
  }

  roomOf(cell: FieldCell): Room | undefined {
    return this.grid.tileOf(cell)?.room;
  }

  /** Whether fire can pass between two near tiles: they are joined, and no shut door lies between them. */
  leadsTo(from: SurfaceTile, to: SurfaceTile): boolean {
    return this.grid.areJoined(from, to) && !this.obstructions.isBarred(from.point, to.point);
  }

  isSubmerged({ point }: SurfaceTile): boolean {
    return this.obstructions.isInDeepWater(point);
  }

  neighboursOf(cell: FieldCell): FieldCell[] {
    const tile = this.grid.tileOf(cell);
    if (!tile) return [];
    return this.grid.tilesNear(tile).flatMap((next) => {
      const flame = this.flameOn(next);
      return flame && this.leadsTo(tile, next) ? flame : [];
    });
  }
}
