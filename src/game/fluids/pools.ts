// Keeps one entity for each connected pool or cloud in each room. The entity bears the type's sources and receptrons.
import { HasMeta, Id, NOBODY, compareCells, typeOf } from '../../ecs/index.ts';
import type { CellGroup, Entity, FieldCell, ReadonlyWorld } from '../../ecs/index.ts';
import { Blames, blameOf } from '../../rules/blame.ts';
import { Expires, MAX_ENTITIES, despawn } from '../../rules/objects.ts';
import { Firing, reconcileSources } from '../../rules/react/sources.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import type { SpatialField } from '../../space/fields/field.ts';
import { MAX_BRISK_CELLS } from '../../space/fields/gas-solver.ts';
import { Pooled, Spreads } from '../../space/fields/properties.ts';
import { flatDistance, vec } from '../../space/math/vector.ts';
import { place, positionOf } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Front, Lifetime } from './properties.ts';

/** Pools are split and merged once in this many ticks. */
const REGROUP_TICKS = 24;
/** So are those of a field that has many cells. */
const SLOW_REGROUP_TICKS = 4 * REGROUP_TICKS;
/** An entity stays where it is while it is on one of its cells, and within this many metres of the best one. */
const MAX_ANCHOR_DRIFT = 0.75;

/** The metaproperties of an entity that have a `Front`. Fire on surfaces spreads by rules of its own. */
export function frontsOf(world: ReadonlyWorld, pool: Entity): Entity[] {
  if (!world.has(pool, Spreads)) return [];
  return world.lineage(pool).order.filter((holder) => world.ownMarks(holder, Front) !== 0);
}

export const namesOf = (world: ReadonlyWorld, types: readonly Entity[]): string =>
  types.map((type) => world.get(type, Id.text)).join('\n');

/** Makes an entity the owner of cells. The metaproperties that it starts with cover all of it. */
export function markPooled({ world }: Stage, entity: Entity, layer: number): void {
  world.add(entity, Pooled, { layer, ...positionOf(world, entity), fronts: namesOf(world, frontsOf(world, entity)) });
}

/**
 * Copies a pool's entity, to own a part that has split off. Nothing new has come into the world, so no trigger hears of it.
 * @param without A metaproperty that the copy does not get.
 */
export function clonePool(stage: Stage, pool: Entity, without: Entity = NOBODY): Entity {
  const { world, record } = stage;
  if (world.entities.liveCount >= MAX_ENTITIES) return pool;
  stage.space.budget.charge(COST.reshape);
  const clone = world.create(typeOf(world, pool));
  for (const property of world.ownProperties(pool).filter((each) => each !== Id)) {
    const marks = world.ownMarks(pool, property);
    if (!world.has(pool, property)) world.cut(clone, property);
    else world.add(clone, property);
    for (const field of property.fields)
      if (marks & (1 << field.index)) world.set(clone, field, world.get(pool, field));
  }
  const isKept = (meta: Entity): boolean => without === NOBODY || !world.is(meta, without);
  const [metas, timers, firings] = [world.links(HasMeta), world.links(Expires), world.links(Firing)];
  for (const link of metas.from(pool))
    if (isKept(metas.destination(link)))
      metas.add(clone, metas.destination(link), { shed: metas.get(link, HasMeta.shed) });
  for (const link of timers.from(pool))
    if (isKept(timers.destination(link)))
      timers.add(clone, timers.destination(link), { due: timers.get(link, Expires.due) });
  for (const link of firings.from(pool)) {
    const values = Object.fromEntries(Firing.fields.map((field) => [field.name, firings.get(link, field)]));
    firings.add(clone, firings.destination(link), values);
  }
  reconcileSources(stage, clone);
  if (blameOf(world, pool) !== NOBODY) world.links(Blames).add(clone, blameOf(world, pool));
  record.remember(`${clone}`, record.recall(`${pool}`));
  for (const holder of world.lineage(clone).order)
    record.remember(`${clone} ${holder}`, record.recall(`${pool} ${holder}`));
  return clone;
}

/** Keeps a pool's entity on one of its own cells, near their middle. Lights, sounds and sight use that point. */
export function anchorPool({ world }: Stage, field: SpatialField, pool: Entity): void {
  const cells = field.layer.groupOf(pool)?.cells ?? [];
  if (cells.length === 0) return;
  const sum = { x: 0, z: 0, amount: 0 };
  for (const { x, z, amount } of cells) {
    sum.x += x * amount;
    sum.z += z * amount;
    sum.amount += amount;
  }
  const middle = vec(sum.x / sum.amount || cells[0].x, 0, sum.z / sum.amount || cells[0].z);
  const away = ({ x, z }: FieldCell): number => (x - middle.x) * (x - middle.x) + (z - middle.z) * (z - middle.z);
  const best = field.anchorOf(
    cells.reduce((a, b) => (away(b) < away(a) || (away(b) === away(a) && b.amount > a.amount) ? b : a)),
  );
  const now = positionOf(world, pool);
  const under = field.layer.cellsAt(Math.floor(now.x / field.cellSize), Math.floor(now.z / field.cellSize));
  const isOnCell = under.some((cell) => cell.owner === pool && Math.abs(field.anchorOf(cell).y - now.y) < 0.1);
  if (isOnCell && flatDistance(now, best) <= MAX_ANCHOR_DRIFT) return;
  place(world, pool, best);
  world.add(pool, Pooled, best);
}

/** What decides whether two pools may be one. A pool with an id stays itself. */
interface Kind {
  readonly key: string;
  /** The side in metres of the squares that it is cut into, or 0. */
  readonly patch: number;
}

function kindOf(world: ReadonlyWorld, pool: Entity): Kind {
  const patch = Math.max(0, ...frontsOf(world, pool).map((meta) => world.get(meta, Front.patch)));
  const traits = [world.lineage(pool).order, blameOf(world, pool), world.has(pool, Id) ? pool : 0];
  return { key: traits.join(' '), patch };
}

/** The connected sets of cells of one kind and in one room, that hold any cell of the given groups. */
function findComponents(
  field: SpatialField,
  groups: readonly CellGroup[],
  kinds: ReadonlyMap<Entity, Kind>,
): FieldCell[][] {
  const seen = new Set<FieldCell>();
  const components: FieldCell[][] = [];
  for (const first of groups.flatMap(({ cells }) => cells)) {
    const kind = kinds.get(first.owner);
    if (seen.has(first) || !kind) continue;
    const room = field.roomOf(first);
    const square = (index: number): number => (kind.patch > 0 ? Math.floor((index * field.cellSize) / kind.patch) : 0);
    const belongs = (cell: FieldCell): boolean =>
      (cell.owner === first.owner || kinds.get(cell.owner)?.key === kind.key) &&
      square(cell.x) === square(first.x) &&
      square(cell.z) === square(first.z) &&
      field.roomOf(cell) === room;
    const component = [first];
    seen.add(first);
    for (const cell of component) {
      for (const next of field.neighboursOf(cell)) {
        if (seen.has(next) || !belongs(next)) continue;
        seen.add(next);
        component.push(next);
      }
    }
    components.push(component);
  }
  const firstOf = new Map(components.map((cells) => [cells, cells.reduce((a, b) => (compareCells(b, a) < 0 ? b : a))]));
  return components.toSorted((a, b) => compareCells(firstOf.get(a) ?? a[0], firstOf.get(b) ?? b[0]));
}

/** Gives each component one owner: the oldest that has most of its cells there, or else a copy of the oldest of all. */
function assignOwners(stage: Stage, field: SpatialField, components: readonly FieldCell[][]): Entity[] {
  const { world } = stage;
  const homes = new Map<CellGroup, { index: number; count: number }>();
  const present = components.map((cells, index) => {
    const counts = new Map<CellGroup, number>();
    for (const { group } of cells) counts.set(group, (counts.get(group) ?? 0) + 1);
    for (const [group, count] of counts) if (count > (homes.get(group)?.count ?? 0)) homes.set(group, { index, count });
    return [...counts.keys()].toSorted((a, b) => a.serial - b.serial);
  });
  const ages = present.map((groups) => Math.min(...groups.map(({ owner }) => world.get(owner, Lifetime.age))));
  const owners = present.map(
    (groups, index) =>
      groups.find((group) => homes.get(group)?.index === index)?.owner ?? clonePool(stage, groups[0].owner),
  );
  const layer = world.cells(field.id);
  components.forEach((cells, index) => {
    const owner = owners[index];
    if (present[index].length > 1 && world.has(owner, Lifetime)) world.set(owner, Lifetime.age, ages[index]);
    for (const cell of cells) if (cell.owner !== owner) layer.move(cell, owner);
  });
  // A pool that has merged into another is not gone, so no trigger hears of it.
  const absorbed = [...homes.keys()].filter(({ owner }) => !layer.groupOf(owner));
  for (const { owner } of absorbed.toSorted((a, b) => a.serial - b.serial)) world.destroy(owner);
  return owners;
}

/** The version and kind of each group when it was last found to be one whole pool. Looking again would change nothing. */
const regrouped = new WeakMap<CellGroup, string>();

export function regroupPools(stage: Stage): void {
  const { world, space, tick } = stage;
  if (tick % REGROUP_TICKS !== 1) return;
  for (const pool of world.all(Pooled))
    if (!world.cells(world.get(pool, Pooled.layer)).groupOf(pool)) despawn(contextOf(stage, pool), pool);
  for (const field of [space.fields.liquids, space.fields.gases]) {
    if (field.layer.size === 0 || (field.layer.size > MAX_BRISK_CELLS && tick % SLOW_REGROUP_TICKS !== 1)) continue;
    field.sync();
    const kinds = new Map(field.layer.groups.map(({ owner }) => [owner, kindOf(world, owner)]));
    const stampOf = ({ owner, version }: CellGroup): string =>
      `${version} ${(kinds.get(owner) ?? kindOf(world, owner)).key}`;
    const changed = field.layer.groups.filter((group) => regrouped.get(group) !== stampOf(group));
    if (changed.length === 0) continue;
    for (const owner of assignOwners(stage, field, findComponents(field, changed, kinds))) {
      anchorPool(stage, field, owner);
      const group = field.layer.groupOf(owner);
      if (group) regrouped.set(group, stampOf(group));
    }
  }
}
