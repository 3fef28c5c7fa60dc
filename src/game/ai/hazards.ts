// What paths avoid. Each change of a box rebuilds tiles of the mesh, so regions are covered in coarse steps.
import type { Entity, Query, World } from '../../ecs/index.ts';
import type { Stage } from '../../rules/stage.ts';
import type { CellShape, Region } from '../../space/fields/field.ts';
import { LIQUID_LAYER, Pooled } from '../../space/fields/properties.ts';
import { expandBox, type Box } from '../../space/math/box.ts';
import { vec } from '../../space/math/vector.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Hazard } from './properties.ts';

/** The side in metres of the squares that cover a region, and the step of their heights. */
const SQUARE = 1;
const HEIGHT_STEP = 0.5;
/** Liquid that is deeper than this many metres is too deep to wade. */
const MAX_WADING_DEPTH = 1;
/** How far paths keep from such liquid, in metres. */
const DEEP_MARGIN = 0.1;

/** A rectangle of squares, from `west` and `north` up to but not including `east` and `south`. */
interface Block {
  west: number;
  east: number;
  north: number;
  south: number;
  bottom: number;
  top: number;
}

function squaresOver(shapes: readonly CellShape[]): Block[] {
  const squares = new Map<number, Block>();
  for (const { box, point } of shapes) {
    const [west, north] = [Math.floor(point.x / SQUARE), Math.floor(point.z / SQUARE)];
    const [bottom, top] = [Math.floor(box.min.y / HEIGHT_STEP), Math.floor(box.max.y / HEIGHT_STEP) + 1];
    const key = west * 0x1_0000 + north;
    const known = squares.get(key);
    if (!known) squares.set(key, { west, east: west + 1, north, south: north + 1, bottom, top });
    else [known.bottom, known.top] = [Math.min(known.bottom, bottom), Math.max(known.top, top)];
  }
  return [...squares.values()].toSorted((a, b) => a.west - b.west || a.north - b.north);
}

/** Joins sorted squares of equal heights into runs along z, and equal runs into rectangles. */
function join(squares: readonly Block[]): Block[] {
  const runs: Block[] = [];
  for (const square of squares) {
    const last = runs.at(-1);
    const isLevel = last?.bottom === square.bottom && last.top === square.top;
    if (isLevel && last.west === square.west && last.south === square.north) last.south = square.south;
    else runs.push(square);
  }
  const open = new Map<string, Block>();
  return runs.filter((run) => {
    const key = [run.north, run.south, run.bottom, run.top].join();
    const before = open.get(key);
    if (before?.east === run.west) before.east = run.east;
    else open.set(key, run);
    return open.get(key) === run;
  });
}

const boxesOver = (shapes: readonly CellShape[]): Box[] =>
  join(squaresOver(shapes)).map(({ west, east, north, south, bottom, top }) => ({
    min: vec(west * SQUARE, bottom * HEIGHT_STEP, north * SQUARE),
    max: vec(east * SQUARE, top * HEIGHT_STEP, south * SQUARE),
  }));

/** A region is a new object after each change, so these caches are never stale. */
const [wholeCovers, deepCovers] = [new WeakMap<Region, Box[]>(), new WeakMap<Region, Box[]>()];

function coverOf(region: Region, covers: WeakMap<Region, Box[]>, counts: (shape: CellShape) => boolean): Box[] {
  let boxes = covers.get(region);
  if (!boxes) covers.set(region, (boxes = boxesOver(region.shapes.filter(counts))));
  return boxes;
}

const isDeep = ({ cell, box }: CellShape): boolean => box.max.y - cell.y / 1000 > MAX_WADING_DEPTH;

const hazardQueries = new WeakMap<World, Query>();

/**
 * The entities whose `Hazard` may be on. All that can burn inherits one that is off. An inherited value changes only
 * with the world's structure, so a query can leave those out.
 */
function possibleHazards(world: World): readonly Entity[] {
  const query =
    hazardQueries.get(world) ??
    world.query((entity) => world.ownMarks(entity, Hazard) !== 0 || world.get(entity, Hazard.on));
  hazardQueries.set(world, query);
  return query.result;
}

/** The boxes that paths should avoid: each active `Hazard` with its margin, and liquid that is too deep to wade. */
export function hazardBoxes({ world, space }: Stage): Box[] {
  const { bodies, fields, budget } = space;
  const hazards = possibleHazards(world);
  budget.charge(COST.candidate * hazards.length);
  const boxes = hazards.flatMap((entity) => {
    const margin = world.get(entity, Hazard.on) ? world.get(entity, Hazard.margin) : 0;
    if (margin === 0) return [];
    const region = fields.regionOf(entity);
    const body = world.has(entity, Pooled) ? undefined : bodies.of(entity);
    budget.charge(COST.fieldCell * (region?.group.size ?? 0));
    const covered = region ? coverOf(region, wholeCovers, () => true) : body ? [body.bounds] : [];
    return covered.map((box) => expandBox(box, margin));
  });
  for (const { owner } of world.cells(LIQUID_LAYER).groups) {
    const region = fields.regionOf(owner);
    if (!region || region.bounds.max.y - region.bounds.min.y <= MAX_WADING_DEPTH) continue;
    budget.charge(COST.fieldCell * region.group.size);
    for (const box of coverOf(region, deepCovers, isDeep)) boxes.push(expandBox(box, DEEP_MARGIN));
  }
  return boxes;
}
