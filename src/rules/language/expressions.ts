import type { Value } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { spendWork } from '../budget.ts';
import type { Context } from '../stage.ts';
import { compileEach } from './compile-error.ts';
import { didYouMean, isRecord, quote, wrongKind, type SourceContext } from './source-context.ts';
import { kindOfValue, type Expression, type Kind, type Operator } from './vocabulary.ts';

const KIND_NOUNS: Readonly<Record<Kind, string>> = { number: 'a number', boolean: 'true or false', text: 'text' };

export const numeric = (evaluate: (context: Context) => number): Expression => ({ kind: 'number', evaluate });
export const logical = (evaluate: (context: Context) => boolean): Expression => ({ kind: 'boolean', evaluate });
export const textual = (evaluate: (context: Context) => string): Expression => ({ kind: 'text', evaluate });

/** A text expression with a fixed set of values. Comparing it with any other literal is a compile error. */
export function oneOf(choices: readonly string[], evaluate: (context: Context) => string): Expression {
  const admit = (text: string, site: SourceContext): void => {
    if (choices.includes(text)) return;
    const hint = didYouMean(text, choices) || ` It is always one of ${choices.map(quote).join(', ')}.`;
    site.fail(`What this is compared with is never ${quote(text)}.${hint}`);
  };
  return { kind: 'text', evaluate, checkLiteral: admit };
}

export function isValue(written: unknown): written is Value {
  return typeof written === 'string' || typeof written === 'boolean' || Number.isFinite(written);
}

const isExpression = (compiled: unknown): compiled is Expression => isRecord(compiled) && 'evaluate' in compiled;

/** How many arguments an operator needs. Only its last ones may be optional. */
export const requiredCount = (args: Operator['args']): number => args.filter(({ optional }) => !optional).length;

/** Compiles a literal, or a list of the form `["operator", ...arguments]`. */
export function compileExpression(written: unknown, site: SourceContext): Expression {
  if (isValue(written)) return { kind: kindOfValue(written), evaluate: () => written, written };
  const [name, ...given] = site.list(written, 'a number, true, false, text or ["operator", ...]');
  if (name === undefined) site.fail('An expression needs an operator, as in ["not", true].');
  const operator = site.at(0).word(site.scope.vocabulary.operators, 'operator', name);
  const { args, rest } = operator;
  if (given.length < requiredCount(args) || (!rest && given.length > args.length)) {
    const usage = [quote(name), ...args.map(({ shape }) => shape), ...(rest ? ['...'] : [])].join(', ');
    site.fail(`Write this as [${usage}]; it has ${given.length} argument${given.length === 1 ? '' : 's'}.`);
  }
  const compiled = compileEach(given, (each, index) => (args[index] ?? rest).compile(each, site.at(index + 1)));
  const built = operator.build(compiled.slice(0, args.length), compiled.slice(args.length), site);
  return metered({ ...built, written, operands: compiled.filter(isExpression) }, site);
}

/** An expression with fewer nodes is covered by the flat cost of the effect or selector that holds it. */
const MIN_METERED_NODES = 16;

/** Makes a large expression charge its cause for its nodes, other than those that charge for themselves. */
function metered(expression: Expression, { path }: SourceContext): Expression {
  const nodes = (expression.operands ?? []).reduce((sum, { unmeteredNodes = 1 }) => sum + unmeteredNodes, 1);
  if (nodes < MIN_METERED_NODES) return { ...expression, unmeteredNodes: nodes };
  const evaluate = (context: Context): Value => {
    spendWork(context, COST.expressionNode * nodes, path);
    return expression.evaluate(context);
  };
  return { ...expression, evaluate, unmeteredNodes: 1 };
}

export function expectKind(expression: Expression, kind: Kind, site: SourceContext): void {
  if (expression.kind === kind) return;
  const { written } = expression;
  if (isValue(written)) site.fail(wrongKind(KIND_NOUNS[kind], written));
  site.fail(`Expected ${KIND_NOUNS[kind]}, but ${quote(written)} gives ${KIND_NOUNS[expression.kind]}.`);
}

/** Describes the current value of each operator inside an expression, innermost first. */
export function explainExpression(expression: Expression, context: Context): string[] {
  return (expression.operands ?? [])
    .filter(({ written }) => !isValue(written))
    .flatMap((operand) => [
      ...explainExpression(operand, context),
      `${JSON.stringify(operand.written)} is ${shown(operand.evaluate(context))}`,
    ]);
}

const shown = (value: Value): string => (typeof value === 'string' ? quote(value) : String(value));
