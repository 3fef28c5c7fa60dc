import { generate, parse } from '@shaderfrog/glsl-parser';
import type { AstNode, FunctionCallNode, FunctionNode } from '@shaderfrog/glsl-parser/ast/index.js';
import { preprocess } from '@shaderfrog/glsl-parser/preprocessor/index.js';
import type { Shader } from './fake-gl.ts';

export type Rule = 'do-while' | 'shadow' | 'gradient' | 'smoothstep' | 'negative' | 'clamp';

export interface Violation {
  readonly rule: Rule;
  readonly code: string;
}

/** These take their gradients from neighbouring pixels. */
const IMPLICIT_GRADIENT = /^(texture(Proj)?(Offset)?|dFdx|dFdy|fwidth)$/;
const NEEDS_NON_NEGATIVE = /^(pow|sqrt|inversesqrt|log|log2)$/;
const NEVER_NEGATIVE = /^(abs|length|distance|fract|exp|exp2|step|smoothstep|sqrt)$/;
const BRANCHES = /^((for|while|do|if|switch)_statement|ternary)$/;

const textOf = (node: AstNode): string => generate(node).replace(/\s+/g, ' ').trim();
const nameOf = (call: FunctionCallNode): string => textOf(call.identifier);
const argumentsOf = (call: FunctionCallNode): AstNode[] => call.args.filter(({ type }) => type !== 'literal');
/** NaN for anything but a number. */
const numberOf = (node: AstNode): number => Number(textOf(node).replaceAll(' ', ''));
const childrenOf = (node: AstNode): AstNode[] =>
  Object.values(node)
    .flat()
    .filter((child) => child?.type);

const parsed = new Map<string, FunctionNode>();

/** Every overload of a function. Parsing is slow, so only those that are called are parsed, and each text once. */
function definitionsOf(name: string, code: string): FunctionNode[] {
  if (!/^\w+$/.test(name)) return [];
  return [...code.matchAll(new RegExp(`\\b\\w+\\s+${name}\\s*\\([^()]*\\)\\s*\\{`, 'g'))].map(({ 0: head, index }) => {
    let end = index + head.length;
    for (let depth = 1; depth > 0; end++) depth += { '{': 1, '}': -1 }[code[end]] ?? 0;
    const text = code.slice(index, end);
    if (!parsed.has(text)) parsed.set(text, parse(text, { quiet: true }).program[0] as FunctionNode);
    return parsed.get(text);
  });
}

/** Whether an expression is 0 or more by its form alone, whatever its variables hold. */
function isNonNegative(node: AstNode): boolean {
  if (node.type === 'group') return isNonNegative(node.expression);
  if (node.type === 'binary')
    return '+*/'.includes(node.operator.literal) && isNonNegative(node.left) && isNonNegative(node.right);
  if (node.type !== 'function_call') return numberOf(node) >= 0;
  const [name, args] = [nameOf(node), argumentsOf(node)];
  if (name === 'max') return args.some(isNonNegative);
  if (name === 'clamp') return isNonNegative(args[1]);
  if (name === 'dot') return textOf(args[0]) === textOf(args[1]);
  return NEVER_NEGATIVE.test(name);
}

/** The rules that one call breaks. */
function rulesBrokenBy(call: FunctionCallNode, shadowSamplers: ReadonlySet<string>, hasGradients: boolean): Rule[] {
  const [name, args] = [nameOf(call), argumentsOf(call)];
  const readsShadow = /^texture(?!Size)/.test(name) && shadowSamplers.has(textOf(args[0]));
  const isLevelZero = name === 'textureGrad' && args.slice(2).every((each) => textOf(each) === 'vec2(0.0)');
  const broken: Record<Exclude<Rule, 'do-while'>, boolean> = {
    shadow: readsShadow && !isLevelZero,
    gradient: IMPLICIT_GRADIENT.test(name) && !hasGradients,
    // Edges that are not numbers could be equal or reversed at run time. Scale the value instead.
    smoothstep: name === 'smoothstep' && !(numberOf(args[0]) < numberOf(args[1])),
    negative: NEEDS_NON_NEGATIVE.test(name) && !isNonNegative(args[0]),
    clamp: name === 'clamp' && numberOf(args[1]) > numberOf(args[2]),
  };
  return Object.keys(broken).filter((rule) => broken[rule]) as Rule[];
}

/** Checks the code that `main` can reach, after preprocessing, against the rules for shaders in docs/engine/rendering.md. */
export function violationsIn({ stage, source }: Shader): Violation[] {
  const code = preprocess(source.replace(/^#(version|define SHADER_(NAME|TYPE)).*$/gm, ''));
  const declared = code.matchAll(/sampler\w+Shadow\s+(\w+(?:\s*,\s*\w+)*(?=\s*[;,)]))/g);
  const shadowSamplers = new Set([...declared].flatMap(([, names]) => names.split(/\s*,\s*/)));
  const violations = new Map<string, Violation>();
  const report = (rule: Rule, node: AstNode) => violations.set(rule + textOf(node), { rule, code: textOf(node) });
  const visited = new Set<string>();

  /** @param isUniform Whether control flow is uniform here, so that gradients are defined. */
  function checkFunction(name: string, isUniform: boolean): void {
    if (visited.has(`${name} ${isUniform}`)) return;
    visited.add(`${name} ${isUniform}`);
    for (const { body } of definitionsOf(name, code)) {
      let mayHaveLeft = false;
      const check = (node: AstNode, uniformFlow: boolean): void => {
        if (node.type === 'do_statement') report('do-while', node);
        if (node.type === 'function_call') {
          const hasGradients = uniformFlow && !mayHaveLeft;
          for (const rule of rulesBrokenBy(node, shadowSamplers, hasGradients)) report(rule, node);
          checkFunction(nameOf(node), hasGradients);
        }
        const condition = node.type === 'if_statement' ? node.condition : undefined;
        if (condition) check(condition, uniformFlow);
        for (const child of childrenOf(node))
          if (child !== condition) check(child, uniformFlow && !BRANCHES.test(node.type));
        if (node.type === 'return_statement' || node.type === 'discard_statement') mayHaveLeft = true;
      };
      check(body, isUniform);
    }
  }

  checkFunction('main', stage === 'fragment');
  return [...violations.values()];
}
