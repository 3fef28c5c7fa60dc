// A metaproperty with a `Front`, such as `Burning`, starts at one spot of a pool and spreads through it. The cells that have it
// belong to one entity and the rest to another, so that every rule about the metaproperty acts in the right place.
import { Id, NOBODY, typeOf, type CellGroup, type Entity, type FieldCell } from '../../ecs/index.ts';
import { causeBehind } from '../../rules/blame.ts';
import { hashWords, roll } from '../../rules/random.ts';
import { isAheadOfFront } from '../../rules/react/regions.ts';
import type { Stage } from '../../rules/stage.ts';
import type { SpatialField } from '../../space/fields/field.ts';
import { MICROMETRES } from '../../space/fields/liquid-field.ts';
import { LIQUID_LAYER, Pooled } from '../../space/fields/properties.ts';
import { TICK, toTicks } from '../../space/math/time.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import { positionOf } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import { anchorPool, clonePool, frontsOf, namesOf } from './pools.ts';
import { Front } from './properties.ts';

/** Fronts advance once in this many ticks, and pass their stimulus to other pools once in this many. */
const FRONT_TICKS = 4;
const STIMULUS_TICKS = 6 * FRONT_TICKS;
/** A front that takes cells at random advances about this many times as fast as each cell's chance suggests. */
const GROWTH_FACTOR = 2.2;
const FRONT_INTENSITY = 5;

function isTooDeep({ world }: Stage, field: SpatialField, meta: Entity, cell: FieldCell): boolean {
  const limit = world.get(meta, Front.maxDepth);
  return limit > 0 && field.id === LIQUID_LAYER && cell.amount > limit * MICROMETRES;
}

/** Leaves a pool only the cells near where it gained a metaproperty. The rest go to a copy that lacks it. */
function confine(stage: Stage, field: SpatialField, pool: Entity, meta: Entity, point: Vec): void {
  const { world } = stage;
  const layer = world.cells(field.id);
  const cells = layer.groupOf(pool)?.cells ?? [];
  if (cells.length === 0) return;
  field.sync();
  stage.space.budget.charge(COST.flow * cells.length);
  const away = new Map(cells.map((cell) => [cell, distance(field.anchorOf(cell), point)]));
  const first = cells.reduce((a, b) => ((away.get(b) ?? 0) < (away.get(a) ?? 0) ? b : a));
  const radius = (away.get(first) ?? 0) + world.get(meta, Front.radius);
  const kept = new Set([first]);
  for (const cell of kept)
    for (const next of field.neighboursOf(cell)) if ((away.get(next) ?? Infinity) <= radius) kept.add(next);
  const rest = cells.filter((cell) => !kept.has(cell) || isTooDeep(stage, field, meta, cell));
  if (rest.length === 0) return;
  const other = clonePool(stage, pool, meta);
  if (other === pool) return;
  world.set(other, Pooled.fronts, namesOf(world, frontsOf(world, other)));
  for (const cell of rest) layer.move(cell, other);
  for (const each of [pool, other]) anchorPool(stage, field, each);
}

/** Starts the fronts of the metaproperties that pools have gained in this tick, where their stimuli landed. */
export function startFronts(stage: Stage): void {
  const { world, space, record, tick } = stage;
  for (const pool of world.all(Pooled)) {
    const [fronts, before] = [frontsOf(world, pool), world.get(pool, Pooled.fronts)];
    if (fronts.length === 0 ? before === '' : before === namesOf(world, fronts)) continue;
    world.set(pool, Pooled.fronts, namesOf(world, fronts));
    const gained = fronts.find((meta) => !before.split('\n').includes(world.get(meta, Id.text)));
    if (gained === undefined) continue;
    world.set(pool, Pooled.until, tick + toTicks(world.get(gained, Front.seconds)));
    const stimulus = world.type(world.get(gained, Front.stimulus));
    const landed = record.deliveries.findLast(
      (each) => each.receiver === pool && !each.blocked && world.is(each.stimulus, stimulus),
    );
    // A metaproperty that a rule adds with no stimulus has no place to start from, and so covers the whole pool.
    if (landed)
      confine(
        stage,
        space.fields.all[world.get(pool, Pooled.layer)],
        pool,
        gained,
        landed.to ?? positionOf(world, pool),
      );
  }
}

/** The cells of other pools beside a group, and the version of the layer that they were found for. */
const borders = new WeakMap<CellGroup, { version: number; cells: readonly FieldCell[] }>();

function borderOf(field: SpatialField, group: CellGroup): readonly FieldCell[] {
  const known = borders.get(group);
  if (known?.version === field.layer.version) return known.cells;
  const cells = new Set<FieldCell>();
  for (const cell of group.cells)
    for (const next of field.neighboursOf(cell)) if (next.group !== group) cells.add(next);
  const border = [...cells];
  borders.set(group, { version: field.layer.version, cells: border });
  return border;
}

function advance(stage: Stage, field: SpatialField, pool: Entity, meta: Entity): void {
  const { world, tick } = stage;
  const layer = world.cells(field.id);
  const group = layer.groupOf(pool);
  if (!group) return;
  field.sync();
  const border = borderOf(field, group).filter(
    (cell) => !world.is(cell.owner, meta) && !isTooDeep(stage, field, meta, cell),
  );
  stage.space.budget.charge(COST.flow * border.length);
  const chance = (world.get(meta, Front.speed) * FRONT_TICKS * TICK) / (field.cellSize * GROWTH_FACTOR);
  const salt = roll(world, pool, 0) * 0x1_0000_0000;
  const others = frontsOf(world, pool).filter((each) => each !== meta);
  const stimulus = world.type(world.get(meta, Front.stimulus));
  const told = new Set<Entity>();
  for (const cell of border) {
    const { owner } = cell;
    const isAlike = typeOf(world, owner) === typeOf(world, pool) && !world.has(owner, Id);
    if (isAlike && world.get(owner, Pooled.fronts) === namesOf(world, others)) {
      if (hashWords([salt, cell.x, cell.y, cell.z]) < chance) layer.move(cell, pool);
    } else if (tick % STIMULUS_TICKS === 0 && stimulus !== NOBODY && !told.has(owner)) {
      // A pool of another type, or with an id of its own, answers by its own receptrons.
      told.add(owner);
      const given = { stimulus, receiver: owner, source: pool, intensity: FRONT_INTENSITY, via: 'medium' };
      stage.stimulate({ ...given, to: field.anchorOf(cell), broadcast: true }, causeBehind(stage, pool));
    }
  }
}

/** Whether a front has still to pass from a cell to a neighbour. If the cell were used up first, the front would die there. */
export function isLeadingFront(stage: Stage, field: SpatialField, cell: FieldCell): boolean {
  const { world } = stage;
  const fronts = world.get(cell.owner, Pooled.fronts);
  if (fronts === '') return false;
  field.sync();
  return field
    .neighboursOf(cell)
    .some(({ owner }) => world.get(owner, Pooled.fronts) === '' && isAheadOfFront(stage, cell.owner, owner));
}

export function advanceFronts(stage: Stage): void {
  const { world, space, tick } = stage;
  if (tick % FRONT_TICKS !== 0) return;
  for (const pool of world.all(Pooled)) {
    if (world.get(pool, Pooled.fronts) === '') continue;
    for (const meta of frontsOf(world, pool)) {
      if (world.get(meta, Front.seconds) > 0 && tick > world.get(pool, Pooled.until)) continue;
      advance(stage, space.fields.all[world.get(pool, Pooled.layer)], pool, meta);
    }
  }
}
