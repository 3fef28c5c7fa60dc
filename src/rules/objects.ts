// Rules and features change an entity's type and metaproperties only through these functions, which keep its required
// properties and its sources up to date.
import { NOBODY, NO_LINK, addMeta, become, defineFlavor, field, removeMeta, reshape, setUp } from '../ecs/index.ts';
import type { Entity, UnmetRequirement } from '../ecs/index.ts';
import type { Quat } from '../space/math/quaternion.ts';
import type { Vec } from '../space/math/vector.ts';
import { MAX_PROPS_AT_A_POINT, isJammed } from '../space/physics/crowding.ts';
import { Physics, Suspends } from '../space/physics/properties.ts';
import { place } from '../space/placement.ts';
import { COST } from '../space/work/work-meter.ts';
import { attributeToCause, recordInstigator, rememberCause } from './blame.ts';
import { warnOfOverload } from './budget.ts';
import { firstCause, happeningBehind } from './cause.ts';
import { DESTROYED, LINEAGE_CHANGED, SPAWNED, dispatchTriggers } from './events/channels.ts';
import { nameOf } from './names.ts';
import { reconcileSources } from './react/sources.ts';
import { contextOf, type Context, type Stage } from './stage.ts';

/** Spawning stops here, so that no rule can fill the memory. */
export const MAX_ENTITIES = 50_000;

export const Expires = defineFlavor({
  name: 'Expires',
  help: 'From an entity to a metaproperty that it has for a limited time.',
  internal: true,
  fields: { due: field.amount(0, 'ticks', 'When the metaproperty is removed.') },
});

function finishChange(
  { stage, cause }: Context,
  entity: Entity,
  unmet: readonly UnmetRequirement[],
  starts = cause,
): void {
  for (const { property, lacks } of unmet) {
    stage.record.warn(`${nameOf(stage.world, entity)} has ${property.name}, which needs ${lacks.name}.`);
  }
  reconcileSources(stage, entity, happeningBehind(starts));
}

/** Changes an entity's look-up order. */
function changeLineage(context: Context, entity: Entity, change: () => void): void {
  const { world } = context.stage;
  context.stage.space.budget.charge(COST.reshape);
  const before = world.lineage(entity);
  const unmet = reshape(world, entity, change);
  const { lastHappening, delivery } = context.cause;
  for (const gained of world.lineage(entity).order) {
    if (!before.includes(gained)) context.stage.record.remember(`${entity} ${gained}`, delivery);
  }
  dispatchTriggers(context, LINEAGE_CHANGED, entity, before);
  if (context.cause.lastHappening !== lastHappening) rememberCause(context, entity);
  finishChange(context, entity, unmet);
}

/**
 * Adds a metaproperty, and starts the sources that come with it.
 * @param ticks How long it lasts. It is ignored if the entity already has the metaproperty permanently.
 */
export function applyMeta(context: Context, entity: Entity, meta: Entity, ticks?: number): void {
  const { stage } = context;
  const { world } = stage;
  const timers = world.links(Expires);
  const had = world.is(entity, meta);
  if (ticks !== undefined && (!had || timers.find(entity, meta) !== NO_LINK)) {
    timers.add(entity, meta, { due: stage.tick + Math.max(1, ticks || 0) });
  }
  if (had) return;
  recordInstigator(context, entity);
  changeLineage(context, entity, () => addMeta(world, entity, meta));
}

export function revokeMeta(context: Context, entity: Entity, meta: Entity): void {
  const { world } = context.stage;
  if (!world.is(entity, meta)) return;
  changeLineage(context, entity, () => removeMeta(world, entity, meta));
  const timers = world.links(Expires);
  for (const timer of timers.from(entity)) if (!world.is(entity, timers.destination(timer))) timers.remove(timer);
}

export function expireMetas(stage: Stage): void {
  const timers = stage.world.links(Expires);
  for (const timer of timers.all()) {
    if (timers.get(timer, Expires.due) > stage.tick) continue;
    const [entity, meta] = [timers.source(timer), timers.destination(timer)];
    timers.remove(timer);
    revokeMeta(contextOf(stage, entity), entity, meta);
  }
}

export function changeType(context: Context, entity: Entity, type: Entity): void {
  changeLineage(context, entity, () => become(context.stage.world, entity, type));
}

/**
 * Creates an entity. One with no position is meant for an inventory. Returns `NOBODY` if the world is full, or too many
 * props overlap there.
 */
export function spawn(context: Context, type: Entity, at?: Vec, turn?: Quat, id?: string): Entity {
  const { stage } = context;
  const { world } = stage;
  if (world.entities.liveCount >= MAX_ENTITIES) {
    stage.record.warn(`The world holds ${MAX_ENTITIES} entities, so no more ${nameOf(world, type)} is spawned.`);
    return NOBODY;
  }
  if (at && world.has(type, Physics) && isJammed(stage.space.bodies, at)) {
    warnOfOverload(
      stage,
      `${MAX_PROPS_AT_A_POINT} props fill one spot, so no more ${nameOf(world, type)} is spawned there.`,
    );
    return NOBODY;
  }
  stage.space.budget.charge(COST.spawn);
  const entity = world.create(type, id);
  if (at) place(world, entity, at, turn);
  const unmet = setUp(world, entity);
  if (at) dispatchTriggers(context, SPAWNED, entity, undefined);
  attributeToCause(context, entity);
  // Its initial sources get no cause of their own, so each firing is attributed to the entity's latest `Impetus`.
  finishChange(context, entity, unmet, firstCause());
  return entity;
}

/** Destroys an entity. Whatever hung from it falls, and is attributed to the same cause. */
export function despawn(context: Context, entity: Entity): void {
  const { world } = context.stage;
  context.stage.space.budget.charge(COST.reshape);
  dispatchTriggers(context, DESTROYED, entity, undefined);
  for (const load of world.links(Suspends).targets(entity)) attributeToCause(context, load);
  world.destroy(entity);
}
