import type { FieldCell, ReadonlyWorld } from '../../ecs/index.ts';
import { MICROMETRES, type LiquidField } from './liquid-field.ts';
import { LIQUID_CELL, type LiquidEdge } from './liquid-grid.ts';
import { Fluid } from './properties.ts';

/** Liquid falls, and does not just run downhill, where the surface beyond an edge is this many metres under its sill. */
const MIN_DROP = 0.06;
/** The share of its film that a liquid leaves on a ledge, and the metres above that at which it is seen to run off. */
const LEFT_ON_LEDGE = 1 / 3;
const MIN_HEAD = 0.0001;
/** The coefficient of a broad-crested weir, in √m/s. */
const WEIR = 1.7;

/** Liquid that runs over one edge of a cell. Heights are in metres. */
export interface LiquidFall {
  readonly edge: LiquidEdge;
  /** The surface that it leaves, and the surface that it lands on. */
  readonly top: number;
  readonly bottom: number;
  /** In litres a second. */
  readonly rate: number;
}

/** Where a cell's liquid is falling, for drawing and for sound. There is none once the liquid is at rest. */
export function fallsFrom(world: ReadonlyWorld, field: LiquidField, cell: FieldCell): LiquidFall[] {
  const falls: LiquidFall[] = [];
  const span = field.spanOf(cell);
  if (!span) return falls;
  for (const edge of field.grid.edgesOf(span)) {
    const sill = edge.sill / 1000;
    if (sill - edge.to.floor / 1000 < MIN_DROP || !world.get(cell.owner, Fluid.flows)) continue;
    const [depth, bottom] = [cell.amount / MICROMETRES, field.surfaceOf(edge.to)];
    const top = Math.min(field.bottomOf(cell) + depth, span.top / 1000, edge.to.top / 1000);
    const head = Math.min(depth, top - sill) - LEFT_ON_LEDGE * world.get(cell.owner, Fluid.film);
    if (sill - bottom < MIN_DROP || head < MIN_HEAD) continue;
    falls.push({ edge, top, bottom, rate: 1000 * WEIR * LIQUID_CELL * head * Math.sqrt(head) });
  }
  return falls;
}
