import { NO_LINK, defineFlavor, defineProperty, field, type Entity } from '../../ecs/index.ts';
import { firstCause } from '../cause.ts';
import { contextOf, type Stage } from '../stage.ts';
import type { Behaviour, Thought } from './behaviour.ts';

export const Brain = defineProperty({
  name: 'Brain',
  help: 'Runs a behaviour tree at every tick, with its bearer as `$self`.',
  storage: 'packed',
  fields: { tree: field.name('behaviours', 'The tree.') },
});

export const BrainOverride = defineProperty({
  name: 'BrainOverride',
  help: "Runs in place of the brain. A state such as `Unconscious` carries it, and so wins over an entity's own `Brain`.",
  fields: { tree: field.name('behaviours', 'The tree. With none, nothing runs.') },
});

export const Running = defineFlavor({
  name: 'Running',
  help: 'From a thinker to itself, for each node of its tree that is running.',
  repeats: true,
  internal: true,
  fields: {
    tree: field.text('', "The tree's key."),
    node: field.amount(0, '', "The node's number, depth first."),
    began: field.amount(0, 'ticks', 'When it began.'),
    step: field.number(0, "The node's own note of where it is."),
  },
});

function treeKeyOf({ world }: Pick<Stage, 'world'>, thinker: Entity): string {
  return world.get(thinker, world.has(thinker, BrainOverride) ? BrainOverride.tree : Brain.tree);
}

/** One tick of one tree. A node that is not reached in it forgets its progress. */
export function think(stage: Stage, thinker: Entity): void {
  const running = stage.world.links(Running);
  const tree = treeKeyOf(stage, thinker);
  const root = stage.book.behaviours.get(tree);
  const stale = running.from(thinker);
  const nodes = stale.map((link) => (running.get(link, Running.tree) === tree ? running.get(link, Running.node) : -1));

  const thought: Thought = {
    context: contextOf(stage, thinker, firstCause(thinker)),
    run(node, number) {
      const place = nodes.indexOf(number);
      const link = place < 0 ? NO_LINK : stale[place];
      const began = link ? running.get(link, Running.began) : stage.tick;
      const progress = { ticks: stage.tick - began, step: link ? running.get(link, Running.step) : 0 };
      const status = node.tick(thought, number, progress);
      if (status !== 'running' || !stage.world.exists(thinker)) return status;
      if (link === NO_LINK) running.add(thinker, thinker, { tree, node: number, began, step: progress.step });
      else {
        running.set(link, Running.step, progress.step);
        stale[place] = NO_LINK;
      }
      return status;
    },
  };
  if (root) thought.run(root, 0);
  if (stage.world.exists(thinker)) for (const link of stale) running.remove(link);
}

/** The labels of the nodes that are running, from the root down. */
export function runningBranch(stage: Pick<Stage, 'world' | 'book'>, thinker: Entity): string[] {
  const running = stage.world.links(Running);
  const numbers = new Set(running.from(thinker).map((link) => running.get(link, Running.node)));
  const descend = (node: Behaviour, number: number): string[] => {
    if (!numbers.has(number)) return [];
    let next = number + 1;
    return [node.label, ...node.children.flatMap((child) => descend(child, (next += child.size) - child.size))];
  };
  const root = stage.book.behaviours.get(treeKeyOf(stage, thinker));
  return root ? descend(root, 0) : [];
}
