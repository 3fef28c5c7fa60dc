import { NOBODY, typeOf, type Entity, type ReadonlyWorld, type World } from '../../ecs/index.ts';
import { Position } from '../../space/placement.ts';
import { Carries, Contains, Wears, Wields } from '../core/possession.ts';
import { Stack } from './properties.ts';

export function inventoryOf(world: ReadonlyWorld, holder: Entity): Entity[] {
  return world.links(Contains).targets(holder);
}

export function countOf(world: World, holder: Entity, type: Entity): number {
  return inventoryOf(world, holder)
    .filter((item) => world.is(item, type))
    .reduce((sum, item) => sum + world.get(item, Stack.count), 0);
}

/** Takes an item out of the world and into an inventory, where it joins a stack of its type. */
export function stow(world: World, holder: Entity, item: Entity): void {
  const contains = world.links(Contains);
  if (holder === item || !world.exists(holder) || contains.origin(holder) === item) return;
  const joins = (other: Entity): boolean => other !== item && typeOf(world, other) === typeOf(world, item);
  const stack = (world.has(item, Stack) && inventoryOf(world, holder).find(joins)) || NOBODY;
  if (stack !== NOBODY) {
    world.set(stack, Stack.count, world.get(stack, Stack.count) + world.get(item, Stack.count));
    return world.destroy(item);
  }
  detachItem(world, item);
  contains.add(holder, item);
  world.links(Carries).removeTo(item);
  world.remove(item, Position);
}

/** Removes an item from any inventory, belt or hand. The caller must give it a position again. */
export function detachItem(world: World, item: Entity): void {
  world.links(Contains).removeTo(item);
  world.links(Wears).removeTo(item);
  world.links(Wields).removeTo(item);
}

/** Uses up one of a stack, or the item itself. */
export function consume(world: World, item: Entity): void {
  const count = world.get(item, Stack.count);
  if (count > 1) world.set(item, Stack.count, count - 1);
  else world.destroy(item);
}

/** Removes the positions of the items that a level starts in an inventory. */
export function packInventories(world: World): void {
  const contains = world.links(Contains);
  for (const link of contains.all()) world.remove(contains.destination(link), Position);
}
