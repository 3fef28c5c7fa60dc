import type { Happening } from '../../rules/chronicle/read.ts';
import type { EvaluatedElement } from '../hud/elements.ts';

type Phrases = EvaluatedElement<'tales'>['phrases'];

const MAX_CLAUSES = 5;
const MAX_NAMES = 5;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const indefinite = (name: string): string => name.replace(/^the (?=[aeiou])/, 'an ').replace(/^the /, 'a ');

/** Changes a predicate's verb to agree with a plural subject or with "you". */
export const pluraliseVerb = (told: string): string => told.replace(/^ was /, ' were ');

function listed(parts: readonly string[], last = ' and '): string {
  return parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')}${last}${parts.at(-1)}`;
}

/** Groups consecutive happenings of one kind, and drops those whose text has already appeared. */
function runsOf(chain: readonly Happening[]): Happening[][] {
  const runs: Happening[][] = [];
  for (const [index, happening] of chain.entries()) {
    const isLast = index === chain.length - 1;
    const run = runs.at(-1);
    const isSaid = runs.flat().some(({ text }) => text === happening.text);
    if (isSaid && (!isLast || run?.[0].kind === happening.kind)) continue;
    if (run?.[0].kind === happening.kind) run.push(happening);
    else runs.push([happening]);
  }
  return runs;
}

/** Cuts the runs down to `MAX_CLAUSES`. It keeps the first, the last, and the weightiest of the rest. */
function abridged(runs: readonly Happening[][]): Happening[][] {
  const middle = runs.slice(1, -1).toSorted((a, b) => b[0].weight - a[0].weight);
  const dropped = new Set(middle.slice(MAX_CLAUSES - 2));
  return runs.filter((run) => !dropped.has(run));
}

function clauseOf(run: readonly Happening[], phrases: Phrases): string {
  const [first] = run;
  const phrase = phrases.find(({ what }) => what === first.kind);
  const names = run.map(({ name }) => name).toSpliced(1, Math.max(0, run.length - MAX_NAMES));
  const told = first.text.slice(first.name.length);
  const isDeed = first.byPlayer && first.cause === 0;
  const pattern =
    run.length > 1
      ? (phrase?.several ?? `{the}${pluraliseVerb(told)}`)
      : ((isDeed ? phrase?.deed : undefined) ?? phrase?.one ?? `{the}${told}`);
  return pattern.replaceAll(/\{(the|a)\}/g, (_, article) => listed(article === 'a' ? names.map(indefinite) : names));
}

/** Turns a chain of causes, oldest first, into one or two sentences. */
export function narrateChain(chain: readonly Happening[], phrases: Phrases): string {
  const runs = abridged(runsOf(chain));
  const merged: string[] = [];
  for (const [index, run] of runs.entries()) {
    const [clause, { name, serial }] = [clauseOf(run, phrases), run[0]];
    // Clauses with the same subject are merged: "The keg caught fire and blew up."
    const goesOn = index > 0 && [...runs[index - 1], ...run].every((each) => each.serial === serial);
    if (goesOn && clause.startsWith(name) && merged.at(-1)?.startsWith(name))
      merged.push(`${merged.pop()} and${clause.slice(name.length)}`);
    else merged.push(clause);
  }
  const sentence = (parts: readonly string[]): string => `${capitalised(listed(parts, ', and '))}.`;
  if (merged.length <= 2) return sentence(merged);
  const [opening, next, ...rest] = merged;
  return rest.length > 1
    ? `${sentence([opening, next])} ${sentence([`then ${rest[0]}`, ...rest.slice(1)])}`
    : `${sentence([opening])} ${sentence([next, ...rest])}`;
}
