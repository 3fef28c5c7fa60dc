// Puts fluid into the cells round a point.
import type { CellColumn, Entity, FieldCell, ReadonlyWorld } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import { MAX_CELL_AMOUNT, MAX_FIELD_CELLS } from '../../space/fields/field-solver.ts';
import { GAS_PER_LITRE, GAS_PER_SAMPLE } from '../../space/fields/gas-field.ts';
import type { GasNode } from '../../space/fields/gas-grid.ts';
import { LIQUID_PER_LITRE } from '../../space/fields/liquid-field.ts';
import type { LiquidSpan } from '../../space/fields/liquid-grid.ts';
import { Fluid, GAS_LAYER, LIQUID_LAYER, Spreads } from '../../space/fields/properties.ts';
import { substanceOf } from '../../space/fields/substance.ts';
import type { Vec } from '../../space/math/vector.ts';
import { Shape } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';

/** A fluid whose `Shape` is taller than this many metres is a gas. */
const MAX_LIQUID_HEIGHT = 0.5;
/** A pour covers enough floor to stand this many micrometres deep, and flows on from there. */
const POUR_DEPTH = 120_000;
/** It climbs no sill that is more than this many millimetres above where it lands. */
const MAX_POUR_CLIMB = 20;
/** The most cells that one pour covers at once. */
const MAX_POUR_CELLS = 4000;

/** Where some fluid is to go, and how much. */
export interface Portion {
  readonly column: CellColumn;
  readonly y: number;
  readonly extra: number;
  readonly amount: number;
}

/** The layer that a fluid, or a type of fluid, is in. */
export const layerOfFluid = (world: ReadonlyWorld, fluid: Entity): number =>
  world.get(fluid, Shape.height) > MAX_LIQUID_HEIGHT ? GAS_LAYER : LIQUID_LAYER;

export const amountPerLitre = (layer: number): number => (layer === GAS_LAYER ? GAS_PER_LITRE : LIQUID_PER_LITRE);

/** The litres of one portion, as `Spreads.left` and the `count` of `drop` measure them. */
export function litresPerPortion(world: ReadonlyWorld, fluid: Entity): number {
  const spacing = world.get(fluid, Spreads.spacing);
  const isGas = layerOfFluid(world, fluid) === GAS_LAYER;
  // A spill comes to rest a little deeper than its film, and a cloud is at half density.
  return 1000 * spacing * spacing * (isGas ? world.get(fluid, Shape.height) / 2 : 1.4 * world.get(fluid, Fluid.film));
}

/** A breadth-first search, which stops when the places found have room enough. */
export function gatherPlaces<T>(
  first: T,
  nextTo: (place: T) => T[],
  roomIn: (place: T) => number,
  wanted: number,
): T[] {
  const found = new Set([first]);
  const taken: T[] = [];
  let room = 0;
  for (const place of found) {
    taken.push(place);
    if ((room += roomIn(place)) >= wanted || taken.length >= MAX_POUR_CELLS) break;
    for (const next of nextTo(place)) found.add(next);
  }
  return taken;
}

/** Divides an amount in proportion to weights, in whole numbers that add up to it. */
function divide(amount: number, weights: readonly number[]): number[] {
  let [left, weight] = [amount, weights.reduce((sum, each) => sum + each, 0)];
  return weights.map((each) => {
    const share = Math.round((left * each) / weight);
    left -= share;
    weight -= each;
    return share;
  });
}

function liquidPortions({ space }: Stage, point: Vec, amount: number): Portion[] {
  const { grid } = space.fields.liquids;
  const first = grid.spanUnder(point);
  if (!first) return [];
  const nextTo = (span: LiquidSpan): LiquidSpan[] =>
    grid.edgesOf(span).flatMap(({ to, sill }) => (sill <= first.floor + MAX_POUR_CLIMB ? to : []));
  const spans = gatherPlaces(first, nextTo, () => POUR_DEPTH, amount);
  const amounts = divide(
    amount,
    spans.map(() => 1),
  );
  return spans.map(({ column, floor }, index) => ({ column, y: floor, extra: 0, amount: amounts[index] }));
}

function gasPortions({ space }: Stage, point: Vec, amount: number): Portion[] {
  const { grid } = space.fields.gases;
  const first = grid.nodeAt(point);
  if (!first) return [];
  const nextTo = (node: GasNode): GasNode[] => grid.edgesOf(node).flatMap(({ to }) => to ?? []);
  const nodes = gatherPlaces(first, nextTo, ({ samples }) => samples * GAS_PER_SAMPLE, amount);
  const amounts = divide(
    amount,
    nodes.map(({ samples }) => samples),
  );
  return nodes.map(({ column, y, mask }, index) => ({ column, y, extra: mask, amount: amounts[index] }));
}

/** Where some litres go when they are poured at a point. There is nowhere if the point is inside a wall. */
export function portionsAround(stage: Stage, layer: number, point: Vec, litres: number): Portion[] {
  const { fields, budget } = stage.space;
  fields.all[layer].sync();
  const amount = Math.round(litres * amountPerLitre(layer));
  const portions = (layer === GAS_LAYER ? gasPortions : liquidPortions)(stage, point, amount);
  budget.charge(COST.update + COST.obstacle * portions.length);
  return portions.filter((portion) => portion.amount > 0);
}

/** The cell of a substance that is where a portion is to go. */
export function cellFor(
  world: ReadonlyWorld,
  layer: number,
  key: number,
  { column, y, extra }: Portion,
): FieldCell | undefined {
  return column.cells.find(
    (cell) =>
      cell.y === y && (layer !== GAS_LAYER || cell.extra === extra) && substanceOf(world, cell.owner).key === key,
  );
}

/** Adds portions to the cells that hold the owner's substance, and gives the owner new cells for the rest. */
export function deposit({ world, record }: Stage, layerId: number, owner: Entity, portions: readonly Portion[]): void {
  const layer = world.cells(layerId);
  const { key } = substanceOf(world, owner);
  for (const portion of portions) {
    const cell = cellFor(world, layerId, key, portion);
    const { column, y, extra } = portion;
    const amount = (cell?.amount ?? 0) + portion.amount;
    if (amount > MAX_CELL_AMOUNT || (!cell && layer.size >= 2 * MAX_FIELD_CELLS))
      record.warn('The level holds as much fluid as it can, so some that was poured is left out.');
    else if (cell) layer.update(cell, amount);
    else layer.add({ x: column.x, y, z: column.z, owner, amount, extra });
  }
}
