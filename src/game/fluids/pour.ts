// Turns a fluid's entity into cells, and pours and drains fluids.
import { NOBODY, type Entity, type FieldCell } from '../../ecs/index.ts';
import { attributeToCause, blameOf } from '../../rules/blame.ts';
import { mayUpdate } from '../../rules/budget.ts';
import { nameOf } from '../../rules/names.ts';
import { spawn } from '../../rules/objects.ts';
import type { Context, Stage } from '../../rules/stage.ts';
import { closestPointOnBody, type Body } from '../../space/collision/body.ts';
import { floorPointOf, type LiquidSpan } from '../../space/fields/liquid-grid.ts';
import { Fluid, GAS_LAYER, Pooled, Spreads } from '../../space/fields/properties.ts';
import { substanceKey, substanceOf } from '../../space/fields/substance.ts';
import { flatDistance, isSameVec, raise, type Vec } from '../../space/math/vector.ts';
import { Shape, positionOf, vectorOf } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import {
  amountPerLitre,
  cellFor,
  deposit,
  layerOfFluid,
  litresPerPortion,
  portionsAround,
  type Portion,
} from './fill.ts';
import { markPooled } from './pools.ts';
import { Lifetime } from './properties.ts';

/** Metres above an entity's position at which its fluid is let go, so that one on the floor starts in the air. */
const POUR_HEIGHT = 0.02;
/** A placed puddle covers floor that is within this many millimetres of where it lies, for each metre of its radius. */
const MAX_SLOPE = 500;
/** It takes the cells whose centres are up to this many metres outside its shape, so that it touches what the shape does. */
const RIM = 0.07;
/** The most cells that one placed puddle covers. */
const MAX_PLACED_CELLS = 20_000;
/** The most cells that one draining takes from. */
const MAX_DRAINED_CELLS = 200;
/** A draining draws on this many times what it takes, so that it makes a dip and not a hole. */
const DRAIN_SPREAD = 4;

/** A film over the floor that a body's shape covers, on the body's side of any wall. */
function filmUnder({ world, space }: Stage, body: Body): Portion[] {
  const { liquids } = space.fields;
  liquids.sync();
  const first = liquids.grid.spanUnder(raise(body.origin, POUR_HEIGHT));
  if (!first) return [];
  const covers = (span: LiquidSpan): boolean => {
    const point = floorPointOf(span);
    const isLevel = Math.abs(span.floor - first.floor) <= MAX_SLOPE * flatDistance(point, body.origin);
    return isLevel && flatDistance(closestPointOnBody(body, point), point) < RIM;
  };
  const spans = new Set([first]);
  for (const span of spans) {
    for (const { to, sill } of liquids.grid.edgesOf(span))
      if (spans.size < MAX_PLACED_CELLS && sill === Math.max(span.floor, to.floor) && covers(to)) spans.add(to);
  }
  space.budget.charge(COST.obstacle * spans.size);
  const amount = substanceOf(world, body.entity).film;
  return [...spans].map(({ column, floor }) => ({ column, y: floor, extra: 0, amount }));
}

/** Gives a new entity the cells that its shape covers. */
function layOut(stage: Stage, body: Body): void {
  const { world } = stage;
  const { entity } = body;
  const layer = layerOfFluid(world, entity);
  markPooled(stage, entity, layer);
  if (layer === GAS_LAYER)
    return deposit(
      stage,
      layer,
      entity,
      portionsAround(stage, layer, raise(body.origin, POUR_HEIGHT), litresPerPortion(world, entity)),
    );
  const { key } = substanceOf(world, entity);
  const film = filmUnder(stage, body);
  // Where placed puddles overlap, the film is no deeper, so that they keep their outline. Each keeps at least its middle.
  const middle = film.length > 0 ? cellFor(world, layer, key, film[0]) : undefined;
  if (middle) world.cells(layer).move(middle, entity);
  deposit(
    stage,
    layer,
    entity,
    film.filter((portion) => !cellFor(world, layer, key, portion)),
  );
}

/** Takes up all of a pool that a rule has moved, and pours it where the pool now is. */
function pourAgain(stage: Stage, pool: Entity): void {
  const { world } = stage;
  const layerId = world.get(pool, Pooled.layer);
  const layer = world.cells(layerId);
  const cells = layer.groupOf(pool)?.cells ?? [];
  const litres = cells.reduce((sum, { amount }) => sum + amount, 0) / amountPerLitre(layerId);
  const portions = portionsAround(stage, layerId, raise(positionOf(world, pool), POUR_HEIGHT), litres);
  world.add(pool, Pooled, positionOf(world, pool));
  if (portions.length === 0) return;
  for (const cell of cells) layer.remove(cell);
  deposit(stage, layerId, pool, portions);
}

/** Lays out each entity that `Spreads` and has just been placed or moved, and pours the portions that it has `left`. */
export function layOutFluids(stage: Stage): void {
  const { world, space } = stage;
  for (const fluid of world.all(Spreads)) {
    const body = space.bodies.of(fluid);
    if (!body || !world.has(fluid, Shape)) continue;
    const isNew = !world.has(fluid, Pooled);
    const hasMoved = !isNew && !isSameVec(positionOf(world, fluid), vectorOf(world, fluid, Pooled));
    const left = Math.floor(world.get(fluid, Spreads.left));
    if ((!isNew && !hasMoved && left === 0) || !mayUpdate(stage, fluid)) continue;
    if (isNew) layOut(stage, body);
    else if (hasMoved) pourAgain(stage, fluid);
    if (left === 0) continue;
    world.set(fluid, Spreads.left, 0);
    const layer = world.get(fluid, Pooled.layer);
    const litres = left * litresPerPortion(world, fluid);
    deposit(stage, layer, fluid, portionsAround(stage, layer, raise(body.origin, POUR_HEIGHT), litres));
  }
}

/** Pours some litres of a type of fluid. They join a pool of that type that is there, or else make a new one. */
export function pour(context: Context, type: Entity, point: Vec, litres: number): void {
  const { stage } = context;
  const { world } = stage;
  const layer = layerOfFluid(world, type);
  const portions = portionsAround(stage, layer, point, litres);
  if (portions.length === 0) {
    if (litres * amountPerLitre(layer) >= 1)
      stage.record.warn(`No ${nameOf(world, type)} can be poured inside a wall or a solid, so none was.`);
    return;
  }
  const key = substanceKey(type, world.get(type, Fluid.flows));
  const there = cellFor(world, layer, key, portions[0]);
  const pool = there?.owner ?? spawn(context, type, point);
  if (pool === NOBODY) return;
  if (!there) {
    markPooled(stage, pool, layer);
    if (world.get(pool, Spreads.left) > 0) world.set(pool, Spreads.left, 0);
  } else if (context.cause.chain.blame !== blameOf(world, pool)) attributeToCause(context, pool);
  if (world.has(pool, Lifetime)) world.set(pool, Lifetime.age, 0);
  deposit(stage, layer, pool, portions);
}

/** Takes up to some litres from the liquid that is connected to a point, nearest first. Returns how many it took. */
export function drain(stage: Stage, point: Vec, litres: number, accepts: (owner: Entity) => boolean): number {
  const { world, space } = stage;
  const { liquids } = space.fields;
  const layer = world.cells(liquids.id);
  const wanted = Math.round(litres * amountPerLitre(liquids.id));
  const isDrained = ({ owner }: FieldCell): boolean => world.get(owner, Fluid.flows) && accepts(owner);
  const start = liquids.cellsUnder(point).filter(isDrained);
  const near = new Set(start);
  const takings: [FieldCell, number][] = [];
  let available = 0;
  for (const cell of near) {
    if (available >= DRAIN_SPREAD * wanted || takings.length >= MAX_DRAINED_CELLS) break;
    // Only what stands above the floor of the drain can run into it.
    const free = Math.max(0, Math.min(cell.amount, cell.amount + 1000 * (cell.y - start[0].y)));
    takings.push([cell, free]);
    available += free;
    for (const next of liquids.neighboursOf(cell)) if (isDrained(next)) near.add(next);
  }
  space.budget.charge(COST.obstacle * takings.length);
  let left = wanted;
  for (const [cell, free] of takings) {
    const taken = left >= available ? free : Math.round((left * free) / available);
    left -= taken;
    available -= free;
    if (taken === cell.amount) layer.remove(cell);
    else layer.update(cell, cell.amount - taken);
  }
  return (wanted - left) / amountPerLitre(liquids.id);
}
