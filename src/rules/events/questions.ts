import { defineProperty, field } from '../../ecs/index.ts';
import * as arg from '../language/args.ts';
import { effects } from '../language/compile-effect.ts';
import { keyed } from '../language/keyed.ts';
import { defineEffect } from '../language/vocabulary.ts';
import type { ReadonlyStage, Stage } from '../stage.ts';
import { ScriptReader, contextOfSuspended, scripted, suspend } from './suspended.ts';

export const Question = defineProperty({
  name: 'Question',
  help: 'Marks a choice that waits for the player.',
  inherited: false,
  fields: { text: field.text('', 'The question that the player is asked.') },
});

const options = arg.listOf(
  keyed('an option, with "text"', {
    text: arg.text,
    if: arg.withDefault(arg.boolean, true),
    effects: arg.withDefault(effects, []),
  }),
);
const scripts = new ScriptReader(options);

export interface OpenQuestion {
  readonly text: string;
  /** The options whose conditions hold now. A command picks one by `number`, its position in the file's list from 1. */
  readonly options: readonly { readonly number: number; readonly text: string }[];
}

/** The oldest question that has not been answered. It changes nothing. */
export function questionOf(stage: ReadonlyStage): OpenQuestion | undefined {
  const question = stage.world.all(Question).at(0);
  if (question === undefined) return undefined;
  const context = contextOfSuspended(stage, question);
  const open = (scripts.of(stage, question) ?? []).flatMap((option, index) =>
    option.if.evaluate(context) ? [{ number: index + 1, text: option.text.evaluate(context) }] : [],
  );
  return { text: stage.world.get(question, Question.text), options: open };
}

/**
 * Runs the chosen option of the open question. A question with no option left is dropped, so it cannot stall the game.
 */
export function answerQuestion(stage: Stage, choice: number | undefined): void {
  const asked = questionOf(stage);
  if (!asked || (asked.options.length > 0 && !asked.options.some(({ number }) => number === choice))) return;
  const [question] = stage.world.all(Question);
  const chosen =
    asked.options.length > 0 && choice !== undefined ? scripts.of(stage, question)?.[choice - 1] : undefined;
  const context = contextOfSuspended(stage, question);
  stage.world.destroy(question);
  chosen?.effects(context);
}

export const askEffect = defineEffect({
  name: 'ask',
  help: 'Asks the player to choose. Each of `options` has `text` and `effects`, and is offered only while its `if` holds.',
  needsNoTarget: true,
  args: { text: arg.text, options: scripted(options) },
  build: (args) => (context) =>
    context.stage.world.set(suspend(context, Question, args.options, 0), Question.text, args.text.evaluate(context)),
});
