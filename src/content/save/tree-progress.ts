// A save refers to a running node by its index in its tree, and editing the tree changes the indices. A level's own
// trees are embedded in the save, so only stock trees can change between saving and loading.
import type { World } from '../../ecs/index.ts';
import type { Behaviour } from '../../rules/behaviour/behaviour.ts';
import { Running } from '../../rules/behaviour/run-behaviour.ts';
import type { Rulebook } from '../../rules/rulebook.ts';

/** The key of each stock behaviour tree → the checksum of its JSON. */
export type TreeChecksums = Readonly<Record<string, number>>;

export function stockChecksums({ behaviours }: Rulebook): TreeChecksums {
  return Object.fromEntries(
    [...behaviours.values()].flatMap(({ stock }) => (stock ? [[stock.key, stock.checksum]] : [])),
  );
}

/** Drops the progress of each tree that is, or uses, a stock tree edited since the save. It then starts from its root. */
export function restartEditedTrees(world: World, { behaviours }: Rulebook, saved: TreeChecksums): void {
  const isEdited = ({ stock, children }: Behaviour): boolean =>
    (stock !== undefined && saved[stock.key] !== stock.checksum) || children.some(isEdited);
  const running = world.links(Running);
  const keyOf = (link: number): string => running.get(link, Running.tree);
  const unchanged = [...new Set(running.all().map(keyOf))].filter((key) => {
    const root = behaviours.get(key);
    return root && !isEdited(root);
  });
  for (const link of running.all()) if (!unchanged.includes(keyOf(link))) running.remove(link);
}
