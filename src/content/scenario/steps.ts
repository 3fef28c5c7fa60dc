import { Id } from '../../ecs/index.ts';
import { BUTTONS, IDLE, maskOf, quantiseLook } from '../../game/core/command.ts';
import { eyesOf } from '../../game/core/eyes.ts';
import { inventoryOf } from '../../game/inventory/inventory.ts';
import { questionOf } from '../../rules/events/questions.ts';
import * as arg from '../../rules/language/args.ts';
import { compileEffect } from '../../rules/language/compile-effect.ts';
import { explainExpression } from '../../rules/language/expressions.ts';
import { either } from '../../rules/language/form.ts';
import { compileArgs, unknownKey } from '../../rules/language/keyed.ts';
import { wrongKind, type SourceContext } from '../../rules/language/source-context.ts';
import type { Arg, Args, Compiled, Expression } from '../../rules/language/vocabulary.ts';
import { nameOf } from '../../rules/names.ts';
import type { Context } from '../../rules/stage.ts';
import { toTicks } from '../../space/math/time.ts';
import { pitchOf, subtract, yawOf } from '../../space/math/vector.ts';
import { replayArg } from './replay.ts';
import { StepFailure, type ScenarioRun } from './scenario-run.ts';
import { walkTo, type WalkTarget } from './walk-to.ts';

export type ScenarioStep = (run: ScenarioRun) => void;
/** Compiles one kind of step. The `do` step has no `args`, since its keys depend on the effect. */
type StepCompiler = ((keys: Record<string, unknown>, site: SourceContext) => ScenarioStep) & { readonly args?: Args };

/** At most a day of play, so that a typo cannot hang a run. */
const seconds = arg.constant(0, 86_400);
const slot: Arg<string> = {
  shape: 'text or number',
  form: either({ is: 'text' }, { is: 'number' }),
  compile: (written, site) => (typeof written === 'number' ? String(written) : arg.words.compile(written, site)),
};
const HASH = /^[0-9a-fA-F]{16}$/;
const hash: Arg<string> = {
  shape: '16 hex digits',
  form: { is: 'text', pattern: HASH.source },
  compile: (written, site) =>
    typeof written === 'string' && HASH.test(written)
      ? written.toLowerCase()
      : site.fail(wrongKind('a hash: 16 hex digits in quotes, as `lampblack run` prints them', written)),
};
const button = arg.choice(...BUTTONS);
const heldButtons = arg.explained('Buttons that are kept down meanwhile.', arg.withDefault(arg.listOf(button), []));

const destination: Arg<(context: Context) => WalkTarget> = {
  shape: 'who or [x, y, z]',
  form: either(arg.who.form, arg.triple.form),
  compile(written, site) {
    if (Array.isArray(written) && !arg.isLinkStep(written)) {
      const point = arg.triple.compile(written, site);
      return () => ({ point });
    }
    const who = arg.who.compile(written, site);
    return (context) => ({ entity: who(context) });
  },
};

function step<A extends Args>(args: A, execute: (run: ScenarioRun, args: Compiled<A>) => void): StepCompiler {
  const compile: StepCompiler = (keys, site) => {
    const compiled = compileArgs(args, keys, site);
    return (run) => execute(run, compiled);
  };
  return Object.assign(compile, { args });
}

function isTrue({ context }: ScenarioRun, test: Expression<boolean>): boolean {
  const result = test.evaluate(context);
  if (context.cause.chain.overBudget) throw new StepFailure('This test asks for too much work. Nest fewer selectors.');
  return result;
}

function failure(run: ScenarioRun, lead: string, test: Expression): StepFailure {
  const values = explainExpression(test, run.context);
  return new StepFailure(
    `${lead} ${JSON.stringify(test.written)}${values.length > 0 ? `, but ${values.join('; ')}` : ''}`,
  );
}

/** The compiler of each kind of step, by the key that marks that kind. */
export const STEPS: Readonly<Record<string, StepCompiler>> = {
  do(keys, site) {
    compileEffect(keys, site);
    return (run) => run.play({ ...IDLE, effects: [keys] });
  },
  wait: step({ wait: arg.explained('Lets this many seconds pass.', seconds) }, (run, { wait }) =>
    run.play(IDLE, toTicks(wait)),
  ),
  expect: step(
    { expect: arg.explained('Fails the scenario unless this is true now.', arg.boolean) },
    (run, { expect }) => {
      if (!isTrue(run, expect)) throw failure(run, 'expected', expect);
    },
  ),
  until: step(
    {
      until: arg.explained('Plays until this is true.', arg.boolean),
      within: arg.explained('The timeout in seconds, after which the scenario fails.', seconds),
    },
    (run, { until, within }) => {
      for (let left = toTicks(within); !isTrue(run, until); left--) {
        if (left === 0) throw failure(run, `waited ${within} s for`, until);
        run.play(IDLE);
      }
    },
  ),
  hold: step(
    {
      hold: arg.explained('Keeps these buttons down.', arg.listOf(button)),
      for: arg.explained('The seconds for which they are held.', seconds),
    },
    (run, args) => {
      run.requirePlayer();
      run.play({ buttons: maskOf(args.hold) }, toTicks(args.for));
    },
  ),
  press: step(
    { press: arg.explained('Presses a button for one tick, and releases it.', button), holding: heldButtons },
    (run, { press, holding }) => {
      run.requirePlayer();
      run.play({ buttons: maskOf([press, ...holding]) });
      run.play({ buttons: maskOf(holding) });
    },
  ),
  lookAt: step(
    {
      lookAt: arg.explained("Turns the head to a point, or to an entity's centre.", destination),
      holding: heldButtons,
    },
    (run, { lookAt, holding }) => {
      run.requirePlayer();
      const { world, space, player } = run.game;
      const target = lookAt(run.context);
      const point = 'point' in target ? target.point : space.bodies.of(target.entity)?.middle;
      if (!point) throw new StepFailure('The entity to look at has no position in the world.');
      const gaze = subtract(point, eyesOf(world, player));
      run.play({ buttons: maskOf(holding), look: quantiseLook(yawOf(gaze), pitchOf(gaze)) });
    },
  ),
  select: step(
    { select: arg.explained('Takes an item of this type in hand.', arg.type('Object')) },
    (run, { select }) => {
      run.requirePlayer();
      const { world, player } = run.game;
      if (!inventoryOf(world, player).some((tool) => world.is(tool, select))) {
        throw new StepFailure(`The player has no ${nameOf(world, select)} to take in hand.`);
      }
      run.play({ ...IDLE, select: world.get(select, Id.text) });
    },
  ),
  command: step(
    { command: arg.explained('Types this in the console, for events to react to.', arg.words) },
    (run, { command }) => run.play({ ...IDLE, typed: [command] }),
  ),
  choose: step(
    { choose: arg.explained('Answers the open question with the option that has this text.', arg.words) },
    (run, { choose }) => {
      const options = questionOf(run.game)?.options;
      const chosen = options?.find(({ text }) => text === choose);
      if (chosen) return run.play({ ...IDLE, choose: chosen.number });
      const offered = options?.map(({ text }) => JSON.stringify(text)).join(', ');
      throw new StepFailure(
        options ? `The question has no such option. The options are ${offered}.` : 'No question is open.',
      );
    },
  ),
  save: step({ save: arg.explained('Saves the game to this slot, in memory.', slot) }, (run, { save }) =>
    run.save(save),
  ),
  load: step({ load: arg.explained('Loads the game from this slot.', slot) }, (run, { load }) => run.load(load)),
  rewind: step({ rewind: arg.explained('Goes back this many seconds.', seconds) }, ({ timeline, game }, { rewind }) =>
    timeline?.seek(game.tick - toTicks(rewind)),
  ),
  replay: step(
    { replay: arg.explained('Plays recorded commands: rows of ticks, buttons, a look and other input.', replayArg) },
    (run, args) => {
      for (const { command, ticks } of args.replay) run.play(command, ticks);
    },
  ),
  hash: step({ hash: arg.explained('Fails the scenario unless the state has this hash.', hash) }, (run, args) =>
    run.expectHash(args.hash),
  ),
  walkTo: step(
    {
      walkTo: arg.explained(
        'Walks to a point, or to within reach of an entity. It opens no door, and fails after 60 s.',
        destination,
      ),
      holding: heldButtons,
    },
    (run, args) => walkTo(run, () => args.walkTo(run.context), maskOf(args.holding)),
  ),
};

export function compileStep(written: unknown, site: SourceContext): ScenarioStep {
  const keys = site.record(written, 'a step, such as { "wait": 1 }');
  const kinds = Object.keys(STEPS);
  const kind = kinds.find((each) => Object.hasOwn(keys, each));
  if (kind !== undefined) return STEPS[kind](keys, site);
  const [first] = Object.keys(keys);
  return first === undefined
    ? site.fail(`A step needs one of these keys: ${kinds.join(', ')}.`)
    : site.at(first).failAtKey(unknownKey(first, kinds));
}
