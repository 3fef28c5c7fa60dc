import { Id } from '../../ecs/index.ts';
import { BUTTONS, IDLE, maskOf, quantiseLook } from '../../game/core/command.ts';
import { eyesOf } from '../../game/core/eyes.ts';
import { itemsOf } from '../../game/inventory/inventory.ts';
import { questionOf } from '../../rules/events/questions.ts';
import * as arg from '../../rules/language/args.ts';
import { compileEffect } from '../../rules/language/compile-effect.ts';
import { explain } from '../../rules/language/expressions.ts';
import { either } from '../../rules/language/form.ts';
import { compileArgs, unknownKey } from '../../rules/language/keyed.ts';
import { wrongKind, type SourceContext } from '../../rules/language/source-context.ts';
import type { Arg, Args, Compiled, Expression } from '../../rules/language/vocabulary.ts';
import { nameOf } from '../../rules/names.ts';
import type { Context } from '../../rules/stage.ts';
import { toTicks } from '../../space/math/time.ts';
import { pitchOf, subtract, yawOf } from '../../space/math/vector.ts';
import { StepFailure, type Playing } from './playing.ts';
import { replay } from './replay.ts';
import { walkTo, type Destination } from './walk-to.ts';

export type Step = (playing: Playing) => void;
/** An effect has no `args` here. */
type StepCompiler = ((keys: Record<string, unknown>, site: SourceContext) => Step) & { readonly args?: Args };

/** A day of play at most, so that a slip of the pen cannot hang a run. */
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

const destination: Arg<(context: Context) => Destination> = {
  shape: 'who or [x, y, z]',
  form: either(arg.who.form, arg.triple.form),
  compile(written, site) {
    if (Array.isArray(written) && !arg.isStep(written)) {
      const point = arg.triple.compile(written, site);
      return () => ({ point });
    }
    const who = arg.who.compile(written, site);
    return (context) => ({ entity: who(context) });
  },
};

function step<A extends Args>(args: A, run: (playing: Playing, args: Compiled<A>) => void): StepCompiler {
  const compile: StepCompiler = (keys, site) => {
    const compiled = compileArgs(args, keys, site);
    return (playing) => run(playing, compiled);
  };
  return Object.assign(compile, { args });
}

function holds({ context }: Playing, test: Expression<boolean>): boolean {
  const result = test.evaluate(context);
  if (context.cause.chain.overBudget) throw new StepFailure('This test asks for too much work. Nest fewer selectors.');
  return result;
}

function failure(playing: Playing, lead: string, test: Expression): StepFailure {
  const values = explain(test, playing.context);
  return new StepFailure(
    `${lead} ${JSON.stringify(test.written)}${values.length > 0 ? `, but ${values.join('; ')}` : ''}`,
  );
}

/** By the key that marks each kind of step. */
export const STEPS: Readonly<Record<string, StepCompiler>> = {
  do(keys, site) {
    compileEffect(keys, site);
    return (playing) => playing.play({ ...IDLE, effects: [keys] });
  },
  wait: step({ wait: arg.explained('Lets this many seconds pass.', seconds) }, (playing, { wait }) =>
    playing.play(IDLE, toTicks(wait)),
  ),
  expect: step(
    { expect: arg.explained('Fails the scenario unless this holds now.', arg.boolean) },
    (playing, { expect }) => {
      if (!holds(playing, expect)) throw failure(playing, 'expected', expect);
    },
  ),
  until: step(
    {
      until: arg.explained('Plays on until this holds.', arg.boolean),
      within: arg.explained('The seconds after which the wait fails.', seconds),
    },
    (playing, { until, within }) => {
      for (let left = toTicks(within); !holds(playing, until); left--) {
        if (left === 0) throw failure(playing, `waited ${within} s for`, until);
        playing.play(IDLE);
      }
    },
  ),
  hold: step(
    {
      hold: arg.explained('Keeps these buttons down.', arg.listOf(button)),
      for: arg.explained('The seconds for which they are held.', seconds),
    },
    (playing, args) => {
      playing.needPlayer();
      playing.play({ buttons: maskOf(args.hold) }, toTicks(args.for));
    },
  ),
  press: step(
    { press: arg.explained('Puts a button down for a tick, and lets it up.', button), holding: heldButtons },
    (playing, { press, holding }) => {
      playing.needPlayer();
      playing.play({ buttons: maskOf([press, ...holding]) });
      playing.play({ buttons: maskOf(holding) });
    },
  ),
  lookAt: step(
    { lookAt: arg.explained("Turns the head to a point, or to a thing's middle.", destination), holding: heldButtons },
    (playing, { lookAt, holding }) => {
      playing.needPlayer();
      const { world, space, player } = playing.game;
      const target = lookAt(playing.context);
      const point = 'point' in target ? target.point : space.bodies.of(target.entity)?.middle;
      if (!point) throw new StepFailure('The thing to look at has no place in the world.');
      const gaze = subtract(point, eyesOf(world, player));
      playing.play({ buttons: maskOf(holding), look: quantiseLook(yawOf(gaze), pitchOf(gaze)) });
    },
  ),
  select: step(
    { select: arg.explained('Takes an item of this type in hand.', arg.type('Object')) },
    (playing, { select }) => {
      playing.needPlayer();
      const { world, player } = playing.game;
      if (!itemsOf(world, player).some((tool) => world.is(tool, select))) {
        throw new StepFailure(`The player has no ${nameOf(world, select)} to take in hand.`);
      }
      playing.play({ ...IDLE, select: world.get(select, Id.text) });
    },
  ),
  command: step(
    { command: arg.explained('Types this in the console, for events to answer.', arg.words) },
    (playing, { command }) => playing.play({ ...IDLE, typed: [command] }),
  ),
  choose: step(
    { choose: arg.explained('Answers the open question with the option that has this text.', arg.words) },
    (playing, { choose }) => {
      const options = questionOf(playing.game)?.options;
      const chosen = options?.find(({ text }) => text === choose);
      if (chosen) return playing.play({ ...IDLE, choose: chosen.number });
      const offered = options?.map(({ text }) => JSON.stringify(text)).join(', ');
      throw new StepFailure(options ? `That is not on offer. The options are ${offered}.` : 'No question is open.');
    },
  ),
  save: step({ save: arg.explained('Saves the game to this slot, in memory.', slot) }, (playing, { save }) =>
    playing.save(save),
  ),
  load: step({ load: arg.explained('Loads the game from this slot.', slot) }, (playing, { load }) =>
    playing.load(load),
  ),
  rewind: step({ rewind: arg.explained('Goes back this many seconds.', seconds) }, ({ timeline, game }, { rewind }) =>
    timeline?.seek(game.tick - toTicks(rewind)),
  ),
  replay: step(
    { replay: arg.explained('Plays recorded commands: rows of ticks, buttons, a look and other input.', replay) },
    (playing, args) => {
      for (const { command, ticks } of args.replay) playing.play(command, ticks);
    },
  ),
  hash: step({ hash: arg.explained('Fails the scenario unless the state has this hash.', hash) }, (playing, args) =>
    playing.expectHash(args.hash),
  ),
  walkTo: step(
    {
      walkTo: arg.explained(
        'Walks to a point, or to within reach of a thing. It opens no door, and fails after 60 s.',
        destination,
      ),
      holding: heldButtons,
    },
    (playing, args) => walkTo(playing, () => args.walkTo(playing.context), maskOf(args.holding)),
  ),
};

export function compileStep(written: unknown, site: SourceContext): Step {
  const keys = site.record(written, 'a step, such as { "wait": 1 }');
  const kinds = Object.keys(STEPS);
  const kind = kinds.find((each) => Object.hasOwn(keys, each));
  if (kind !== undefined) return STEPS[kind](keys, site);
  const [first] = Object.keys(keys);
  return first === undefined
    ? site.fail(`A step needs one of these keys: ${kinds.join(', ')}.`)
    : site.at(first).failAtKey(unknownKey(first, kinds));
}
