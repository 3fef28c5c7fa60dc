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

/**
 * The stock trees whose only edit since a release is one new child of their root `select`, with their checksums before
 * and after. Progress in them is renumbered and kept.
 */
const ADDED_BRANCHES: Readonly<Record<string, { before: number; after: number; child: number } | undefined>> = {
  swordsman: { before: 597278085, after: -810134296, child: 2 },
  archer: { before: -237461333, after: -1881230137, child: 2 },
  servant: { before: 1632364973, after: -1489530145, child: 1 },
};

function addedChildOf({ stock }: Behaviour, saved: TreeChecksums): number | undefined {
  const added = stock && ADDED_BRANCHES[stock.key];
  return added && saved[stock.key] === added.before && stock.checksum === added.after ? added.child : undefined;
}

/** The present number of each node that the tree had when it was saved, in the order of its number then. */
function presentNumbers(node: Behaviour, number: number, saved: TreeChecksums): number[] {
  const added = addedChildOf(node, saved);
  const below = node.children.flatMap((child, index) =>
    index === added ? [] : presentNumbers(child, number + node.offsets[index], saved),
  );
  return [number, ...below];
}

/** Drops the progress of each tree that is, or uses, a stock tree edited since the save. It then starts from its root. */
export function restartEditedTrees(world: World, { behaviours }: Rulebook, saved: TreeChecksums): void {
  const isEdited = (node: Behaviour): boolean => {
    const { stock, children } = node;
    const added = addedChildOf(node, saved);
    if (stock !== undefined && added === undefined && saved[stock.key] !== stock.checksum) return true;
    return children.some((child, index) => index !== added && isEdited(child));
  };
  const running = world.links(Running);
  const keyOf = (link: number): string => running.get(link, Running.tree);
  const numbering = new Map(
    [...new Set(running.all().map(keyOf))].map((key) => {
      const root = behaviours.get(key);
      return [key, root && !isEdited(root) ? presentNumbers(root, 0, saved) : undefined];
    }),
  );
  for (const link of running.all()) {
    const numbers = numbering.get(keyOf(link));
    const node = running.get(link, Running.node);
    if (numbers) running.set(link, Running.node, numbers[node] ?? node);
    else running.remove(link);
  }
}
