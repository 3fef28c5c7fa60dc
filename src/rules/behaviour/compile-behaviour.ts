import { toTicks } from '../../space/math/time.ts';
import * as arg from '../language/args.ts';
import { compileEffect } from '../language/compile-effect.ts';
import { compileAll } from '../language/compile-error.ts';
import { compileArgs } from '../language/keyed.ts';
import { didYouMean, quote, type SourceContext } from '../language/source-context.ts';
import type { Arg } from '../language/vocabulary.ts';
import { nameOfKey } from '../names.ts';
import type { Behaviour } from './behaviour.ts';

function node(label: string, children: readonly Behaviour[], tick: Behaviour['tick']): Behaviour {
  const offsets: number[] = [];
  let size = 1;
  for (const child of children) {
    offsets.push(size);
    size += child.size;
  }
  return { label, children, size, offsets, tick };
}

const child: Arg<Behaviour> = {
  shape: 'node',
  form: { is: 'node' },
  compile: (written, site) => compileBehaviour(written, site),
};
const children = arg.listOf(child);
const guardedChild = arg.explained('The node to run if the condition is true.', arg.optional(child));
/** The most nodes in one tree, including those of the trees that it uses. */
const MAX_NODES = 5000;

/** The JSON keys of each kind of node, except effects and actions. */
export const NODE_ARGS = {
  select: {
    select: arg.explained(
      'Tries these nodes in order every tick, until one does not fail. An earlier one interrupts a later one.',
      children,
    ),
  },
  sequence: { sequence: arg.explained('Runs these nodes one after another, and fails if one fails.', children) },
  together: {
    together: arg.explained(
      'Runs these nodes in parallel, and ends when the first in the list does, with its result.',
      children,
    ),
  },
  try: { try: arg.explained('Runs this node, and succeeds even if it fails.', child) },
  wait: { wait: arg.explained('Runs for this many seconds.', arg.number) },
  tree: { tree: arg.explained('Runs another tree.', arg.named('behaviours')) },
  if: {
    if: arg.explained('Tested every tick. The node fails as soon as this is false.', arg.boolean),
    run: guardedChild,
  },
  when: {
    when: arg.explained('Tested once, as the node starts. The node fails if this is false.', arg.boolean),
    run: guardedChild,
  },
};

/** The keys that any node may have. */
export const COMMON_NODE_ARGS = { name: arg.explained("The node's label in the overlay.", arg.optional(arg.words)) };

type Builder = (keys: Record<string, unknown>, site: SourceContext) => Behaviour;

/** The compiler for each kind of node, by the key that marks it. `do` precedes `if`, which an effect may also have. */
const BUILDERS: Readonly<Record<string, Builder>> = {
  select(keys, site) {
    const { select } = compileArgs(NODE_ARGS.select, keys, site);
    return node('select', select, (visit) => {
      for (let index = 0; index < select.length; index++) {
        const status = visit.run(index);
        if (status !== 'failed') return status;
      }
      return 'failed';
    });
  },
  sequence(keys, site) {
    const { sequence } = compileArgs(NODE_ARGS.sequence, keys, site);
    return node('sequence', sequence, (visit) => {
      // A save may hold a step that this sequence does not have.
      if (!(visit.step in sequence)) visit.step = 0;
      for (; visit.step < sequence.length; visit.step++) {
        const status = visit.run(visit.step);
        if (status !== 'done') return status;
      }
      return 'done';
    });
  },
  together(keys, site) {
    const { together } = compileArgs(NODE_ARGS.together, keys, site);
    return node('together', together, (visit) => together.map((_, index) => visit.run(index))[0] ?? 'done');
  },
  try(keys, site) {
    const args = compileArgs(NODE_ARGS.try, keys, site);
    return node('try', [args.try], (visit) => (visit.run(0) === 'running' ? 'running' : 'done'));
  },
  wait(keys, site) {
    const { wait } = compileArgs(NODE_ARGS.wait, keys, site);
    return node('wait', [], (visit) => {
      if (visit.ticks === 0) visit.step = toTicks(wait.evaluate(visit.context)) || 0;
      return visit.ticks >= visit.step ? 'done' : 'running';
    });
  },
  tree(keys, site) {
    const { tree } = compileArgs(NODE_ARGS.tree, keys, site);
    const used = site.scope.behaviour(tree) ?? site.at('tree').fail(`${quote(keys.tree)} leads back to itself.`);
    return node(nameOfKey(tree), [used], (visit) => visit.run(0));
  },
  act(keys, site) {
    const action = site.at('act').word(site.scope.vocabulary.actions, 'action', keys.act);
    const act = action.build(compileArgs(action.args, keys, site, ['act']), site);
    return node(action.name, [], (visit) => act(visit.context, visit));
  },
  do(keys, site) {
    const effect = compileEffect(keys, site);
    return node(String(keys.do), [], ({ context }) => {
      effect(context);
      return 'done';
    });
  },
  if: (keys, site) => guarded('if', keys, site),
  when: (keys, site) => guarded('when', keys, site),
};

/** A condition node. `if` is tested at every tick and interrupts its child. `when` is tested only on entry. */
function guarded(word: 'if' | 'when', keys: Record<string, unknown>, site: SourceContext): Behaviour {
  const [{ run }, test] = compileAll(
    () => compileArgs({ run: guardedChild }, keys, site, [word]),
    () => arg.boolean.compile(keys[word], site.at(word)),
  );
  return node(word, run ? [run] : [], (visit) => {
    if ((word === 'if' || visit.ticks === 0) && !test.evaluate(visit.context)) return 'failed';
    return run ? visit.run(0) : 'done';
  });
}

export function compileBehaviour(written: unknown, site: SourceContext): Behaviour {
  const { name, ...keys } = site.record(written, 'a node of a behaviour tree');
  const kind = Object.keys(BUILDERS).find((key) => Object.hasOwn(keys, key));
  if (kind === undefined) {
    const hint = didYouMean(Object.keys(keys).at(0) ?? '', Object.keys(BUILDERS));
    return site.fail(`A node needs one of these keys: ${Object.keys(BUILDERS).join(', ')}.${hint}`);
  }
  const built = BUILDERS[kind](keys, site);
  if (built.size > MAX_NODES) site.fail(`A tree may have ${MAX_NODES} nodes, with the trees that it uses.`);
  const label = COMMON_NODE_ARGS.name.compile(name, site.at('name'));
  return label === undefined ? built : node(label, built.children, built.tick);
}
