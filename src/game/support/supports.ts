// Keeps the `RestsOn` links true. It looks only at bodies that have changed, so a thing at rest costs nothing.
import { NOBODY, type Entity, type World } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import type { BodyChange } from '../../space/collision/bodies.ts';
import type { Body } from '../../space/collision/body.ts';
import { Liquid, Spreads } from '../../space/fields/properties.ts';
import { expandBox, intersects } from '../../space/math/box.ts';
import { isSamePlacement } from '../../space/math/rigid-motion.ts';
import { isSameVec } from '../../space/math/vector.ts';
import { Physics, wake } from '../../space/physics/properties.ts';
import { Position } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import type { Game } from '../core/game.ts';
import { Wears } from '../core/possession.ts';
import { Model } from '../core/presentation.ts';
import { Loose, Mounts, RestsOn } from '../core/support.ts';
import { Flight } from '../missiles/missiles.ts';
import { Afloat, Track } from '../movers/properties.ts';
import { SEAT_TOLERANCE, findBearer, isSeatedOn } from './find-bearer.ts';
import { Borne, Falling } from './properties.ts';

/** What a vanished body bore is looked for within this many metres of it. */
const ORPHAN_RANGE = 0.5;

/** Whether an entity is a visible thing that nothing else places. */
function canRest(world: World, entity: Entity): boolean {
  if (!world.has(entity, Loose) && !world.has(entity, Model)) return false;
  if ([Physics, Walker, Flight, Falling, Afloat, Liquid, Spreads].some((property) => world.has(entity, property)))
    return false;
  return !world.links(Wears).firstTo(entity) && !world.links(Track).firstFrom(entity);
}

function setBearer(world: World, thing: Entity, bearer: Entity): void {
  const resting = world.links(RestsOn);
  if (bearer === NOBODY) resting.removeFrom(thing);
  else if (resting.target(thing) !== bearer) resting.add(thing, bearer);
  markBorne(world, thing, bearer !== NOBODY);
}

function markBorne(world: World, thing: Entity, isBorne: boolean): void {
  if (isBorne && world.has(thing, Loose) && !world.has(thing, Borne)) world.add(thing, Borne);
  else if (!isBorne && world.has(thing, Borne)) world.remove(thing, Borne);
}

/** Links a thing to whatever is under it. One in the air stays there, because that is where it was put. */
export function seat(stage: Stage, body: Body): void {
  const { world } = stage;
  const { entity } = body;
  if (world.links(Mounts).firstTo(entity)) markBorne(world, entity, true);
  else setBearer(world, entity, (canRest(world, entity) && findBearer(stage, body)) || NOBODY);
}

/** Finds the bearer of each thing, at the start of a game. */
export function seatEverything(stage: Stage): void {
  const { world, space } = stage;
  for (const entity of world.all(Position)) {
    const body = space.bodies.of(entity);
    if (body) seat(stage, body);
  }
}

/** Lets a loose thing fall, unless something else holds it up. */
function unseat(stage: Stage, body: Body): void {
  const { world } = stage;
  const found = canRest(world, body.entity) ? findBearer(stage, body) : NOBODY;
  // The fall decides whether the thing floats, and how deep.
  const bearer = found !== undefined && world.has(found, Liquid) ? undefined : found;
  setBearer(world, body.entity, bearer ?? NOBODY);
  if (bearer === undefined && world.has(body.entity, Loose)) world.add(body.entity, Falling);
}

function differs({ before, after }: BodyChange): boolean {
  if (!before || !after) return before !== after;
  const isSameSize = isSameVec(before.bounds.min, after.bounds.min) && isSameVec(before.bounds.max, after.bounds.max);
  return !isSameSize || before.solid !== after.solid || !isSamePlacement(before, after);
}

/** Wakes the props and drops the loose things whose support has moved or gone in this tick. It must run last in the tick. */
export function updateSupports(game: Game): void {
  const { world, space } = game;
  // The changes are sorted, because loading a save may alter their order, which decides how many the budget covers.
  const serialOf = ({ before, after }: BodyChange): number => (after ?? before)?.serial ?? 0;
  const changes = space.bodies
    .settle()
    .filter(differs)
    .toSorted((a, b) => serialOf(a) - serialOf(b));
  const changed = new Set(changes.map(({ before, after }) => (after ?? before)?.entity));
  const resting = world.links(RestsOn);
  for (const { before, after } of changes) {
    if (after && world.has(after.entity, Walker)) continue;
    if (before && !after) forget(game, before);
    if (!after) continue;
    // A thing that has moved with its bearer is tested with that bearer's load.
    if (!changed.has(resting.target(after.entity))) reseat(game, after, before === undefined);
    if (before) testLoad(game, after);
    if (world.has(after.entity, Liquid)) for (const water of [before, after]) if (water) wakePropsIn(game, water);
  }
  game.rigidBodies.wakeDisturbed(changes, (entity) => mayUpdate(game, entity));
  space.bodies.settle();
}

/** Follows a thing that has appeared, or has moved by itself. A fixture keeps to what it was installed on. */
function reseat(stage: Stage, body: Body, isNew: boolean): void {
  const { world, space } = stage;
  const bearer = space.bodies.of(world.links(RestsOn).target(body.entity));
  if (bearer && isSeatedOn(stage, body, bearer)) return;
  if (isNew || bearer || world.has(body.entity, Loose)) seat(stage, body);
}

function testLoad(stage: Stage, bearer: Body): void {
  const { world, space } = stage;
  const resting = world.links(RestsOn);
  for (const link of resting.to(bearer.entity)) {
    const body = space.bodies.of(resting.source(link));
    if (!body) continue;
    const isFixedOn =
      !world.has(body.entity, Loose) && intersects(expandBox(bearer.bounds, SEAT_TOLERANCE), body.bounds);
    if (!isFixedOn && !isSeatedOn(stage, body, bearer)) unseat(stage, body);
  }
}

/** Handles a body that has left the world, for good or for an inventory. */
function forget(stage: Stage, gone: Body): void {
  const { world, space } = stage;
  const { entity } = gone;
  if (world.exists(entity)) {
    setBearer(world, entity, NOBODY);
    world.remove(entity, Falling);
    world.links(Mounts).removeTo(entity);
    world.links(RestsOn).removeTo(entity);
  }
  if (!gone.hull) return;
  for (const body of space.bodies.having(Borne).within(expandBox(gone.bounds, ORPHAN_RANGE)))
    if (!world.links(RestsOn).firstFrom(body.entity) && !world.links(Mounts).firstTo(body.entity)) unseat(stage, body);
  // A destroyed entity has no properties left, so any volume that props can enter may have been water.
  if (!gone.solid && gone.bounds.max.y - gone.bounds.min.y > SEAT_TOLERANCE) wakePropsIn(stage, gone);
}

function wakePropsIn({ world, space }: Stage, water: Body): void {
  for (const { entity } of space.bodies.having(Physics).within(water.bounds)) wake(world, entity);
}
