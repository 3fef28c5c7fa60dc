import { NO_LINK, defineFlavor, defineProperty, field, type Entity, type Link, type Links } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { firstCause } from '../cause.ts';
import { contextOf, type Context, type Stage } from '../stage.ts';
import type { Behaviour, NodeStatus, NodeTick } from './behaviour.ts';

export const Brain = defineProperty({
  name: 'Brain',
  help: 'Runs a behaviour tree at every tick, with the entity as `$self`.',
  storage: 'packed',
  fields: { tree: field.name('behaviours', 'The behaviour tree to run.') },
});

export const BrainOverride = defineProperty({
  name: 'BrainOverride',
  help: "Runs a tree in place of the one in `Brain`. A state such as `Unconscious` carries this, and so overrides the entity's own `Brain`.",
  fields: { tree: field.name('behaviours', 'The behaviour tree to run instead. If it is empty, nothing runs.') },
});

export const Running = defineFlavor({
  name: 'Running',
  help: 'From an entity to itself, for each node of its behaviour tree that is running.',
  repeats: true,
  internal: true,
  fields: {
    tree: field.text('', "The tree's key."),
    node: field.amount(0, '', "The node's number, depth first."),
    began: field.amount(0, 'ticks', 'When the node began.'),
    step: field.number(0, "The node's own state, such as the index of its current child."),
  },
});

function treeKeyOf({ world }: Pick<Stage, 'world'>, agent: Entity): string {
  return world.get(agent, world.has(agent, BrainOverride) ? BrainOverride.tree : Brain.tree);
}

/** One tick of one entity's behaviour tree. */
class TreeRun {
  readonly context: Context;
  private readonly running: Links<typeof Running.specs>;
  /** The last tick's `Running` links that are not yet renewed, and the node number of each. */
  private readonly stale: Link[];
  private readonly numbers: number[] = [];

  constructor(
    stage: Stage,
    agent: Entity,
    private readonly tree: string,
  ) {
    const running = (this.running = stage.world.links(Running));
    this.context = contextOf(stage, agent, firstCause(agent));
    this.stale = running.from(agent);
    for (const link of this.stale)
      this.numbers.push(running.get(link, Running.tree) === tree ? running.get(link, Running.node) : -1);
  }

  run(node: Behaviour, number: number): NodeStatus {
    const { running, stale, tree } = this;
    const { stage, self } = this.context;
    stage.space.budget.charge(COST.behaviourNode + stale.length);
    const index = this.numbers.indexOf(number);
    const link = index < 0 ? NO_LINK : stale[index];
    const began = link ? running.get(link, Running.began) : stage.tick;
    const visit = new NodeVisit(this, node, number, stage.tick - began, running.get(link, Running.step));
    const status = node.tick(visit);
    if (status !== 'running' || !stage.world.exists(self)) return status;
    if (link === NO_LINK) running.add(self, self, { tree, node: number, began, step: visit.step });
    else {
      running.set(link, Running.step, visit.step);
      stale[index] = NO_LINK;
    }
    return status;
  }

  /** Discards the progress of the nodes that did not keep running in this tick. */
  finish(): void {
    const { stage, self } = this.context;
    if (stage.world.exists(self)) for (const link of this.stale) this.running.remove(link);
  }
}

class NodeVisit implements NodeTick {
  constructor(
    private readonly treeRun: TreeRun,
    private readonly node: Behaviour,
    private readonly number: number,
    readonly ticks: number,
    public step: number,
  ) {}

  get context(): Context {
    return this.treeRun.context;
  }

  run(child: number): NodeStatus {
    return this.treeRun.run(this.node.children[child], this.number + this.node.offsets[child]);
  }
}

/** Runs one tick of an entity's behaviour tree. */
export function runBehaviourTree(stage: Stage, agent: Entity): void {
  const tree = treeKeyOf(stage, agent);
  const root = stage.rules.behaviours.get(tree);
  const treeRun = new TreeRun(stage, agent, tree);
  if (root) treeRun.run(root, 0);
  treeRun.finish();
}

/** The labels of the nodes that are running, from the root down. */
export function runningBranch(stage: Pick<Stage, 'world' | 'rules'>, agent: Entity): string[] {
  const running = stage.world.links(Running);
  const numbers = new Set(running.from(agent).map((link) => running.get(link, Running.node)));
  const descend = (node: Behaviour, number: number): string[] => {
    if (!numbers.has(number)) return [];
    return [node.label, ...node.children.flatMap((child, index) => descend(child, number + node.offsets[index]))];
  };
  const root = stage.rules.behaviours.get(treeKeyOf(stage, agent));
  return root ? descend(root, 0) : [];
}
