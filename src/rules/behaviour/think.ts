import { NO_LINK, defineFlavor, defineProperty, field, type Entity, type Link, type Links } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { firstCause } from '../cause.ts';
import { contextOf, type Context, type Stage } from '../stage.ts';
import type { Behaviour, Status, Visit } from './behaviour.ts';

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

/** One tick of one thinker's tree. */
class Thought {
  readonly context: Context;
  private readonly running: Links<typeof Running.specs>;
  /** His links of the last tick that are not yet renewed, and the number of each one's node. */
  private readonly stale: Link[];
  private readonly numbers: number[] = [];

  constructor(
    stage: Stage,
    thinker: Entity,
    private readonly tree: string,
  ) {
    const running = (this.running = stage.world.links(Running));
    this.context = contextOf(stage, thinker, firstCause(thinker));
    this.stale = running.from(thinker);
    for (const link of this.stale)
      this.numbers.push(running.get(link, Running.tree) === tree ? running.get(link, Running.node) : -1);
  }

  run(node: Behaviour, number: number): Status {
    const { running, stale, tree } = this;
    const { stage, self } = this.context;
    stage.space.budget.charge(COST.behaviourNode + stale.length);
    const place = this.numbers.indexOf(number);
    const link = place < 0 ? NO_LINK : stale[place];
    const began = link ? running.get(link, Running.began) : stage.tick;
    const visit = new NodeVisit(this, node, number, stage.tick - began, running.get(link, Running.step));
    const status = node.tick(visit);
    if (status !== 'running' || !stage.world.exists(self)) return status;
    if (link === NO_LINK) running.add(self, self, { tree, node: number, began, step: visit.step });
    else {
      running.set(link, Running.step, visit.step);
      stale[place] = NO_LINK;
    }
    return status;
  }

  /** A node that was not reached forgets its progress. */
  finish(): void {
    const { stage, self } = this.context;
    if (stage.world.exists(self)) for (const link of this.stale) this.running.remove(link);
  }
}

class NodeVisit implements Visit {
  constructor(
    private readonly thought: Thought,
    private readonly node: Behaviour,
    private readonly number: number,
    readonly ticks: number,
    public step: number,
  ) {}

  get context(): Context {
    return this.thought.context;
  }

  run(child: number): Status {
    return this.thought.run(this.node.children[child], this.number + this.node.offsets[child]);
  }
}

export function think(stage: Stage, thinker: Entity): void {
  const tree = treeKeyOf(stage, thinker);
  const root = stage.rules.behaviours.get(tree);
  const thought = new Thought(stage, thinker, tree);
  if (root) thought.run(root, 0);
  thought.finish();
}

/** The labels of the nodes that are running, from the root down. */
export function runningBranch(stage: Pick<Stage, 'world' | 'rules'>, thinker: Entity): string[] {
  const running = stage.world.links(Running);
  const numbers = new Set(running.from(thinker).map((link) => running.get(link, Running.node)));
  const descend = (node: Behaviour, number: number): string[] => {
    if (!numbers.has(number)) return [];
    return [node.label, ...node.children.flatMap((child, index) => descend(child, number + node.offsets[index]))];
  };
  const root = stage.rules.behaviours.get(treeKeyOf(stage, thinker));
  return root ? descend(root, 0) : [];
}
