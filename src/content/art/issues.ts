// zod's complaints about a recipe, in the words and at the places that all other faults have.
import { z } from 'zod';
import { unknownKey } from '../../rules/language/keyed.ts';
import {
  closest,
  didYouMean,
  isRecord,
  quote,
  wrongKind,
  type SourceContext,
} from '../../rules/language/source-context.ts';

type Issue = z.core.$ZodIssue;

/** Gives an unknown key the keys that its object may have, which only the schema at fault knows. */
const withKnownKeys: z.core.$ZodErrorMap = (issue) =>
  issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject
    ? Object.keys(issue.inst.shape).join(' ')
    : undefined;

/** Of the forms that a value may take, the one that it comes closest to. None if it is of no such kind at all. */
function likeliest(forms: readonly Issue[][]): Issue[] | undefined {
  const isOfKind = (issues: readonly Issue[]): boolean =>
    !issues.some(({ code, path }) => path.length === 0 && (code === 'invalid_type' || code === 'invalid_value'));
  return forms.filter(isOfKind).toSorted((a, b) => a.length - b.length)[0];
}

function notAmong(choices: readonly unknown[], found: unknown): string {
  const hint = typeof found === 'string' ? didYouMean(found, choices.map(String)) : '';
  return wrongKind(choices.map(quote).join(' or '), found) + hint;
}

function kindNoun(expected: string): string {
  const nouns: Record<string, string> = { string: 'text', boolean: 'true or false', array: 'a list', tuple: 'a list' };
  return nouns[expected] ?? (expected === 'int' ? 'a whole number' : expected === 'number' ? 'a number' : 'an object');
}

function report(issues: readonly Issue[], site: SourceContext): void {
  const placeOf = ({ path }: Issue): SourceContext =>
    site.at(...path.map((step) => (typeof step === 'number' ? step : String(step))));
  /** The paths of keys that are there, but misspelt. */
  const meant = new Set<string>();
  for (const issue of issues.filter((each) => each.code === 'unrecognized_keys')) {
    const known = issue.message.split(' ');
    for (const key of issue.keys) {
      placeOf(issue).at(key).complain(unknownKey(key, known), true);
      meant.add([...issue.path, closest(key, known)].join('.'));
    }
  }
  for (const issue of issues.filter((each) => each.code !== 'unrecognized_keys')) {
    const form = issue.code === 'invalid_union' ? likeliest(issue.errors) : undefined;
    if (form) report(form, placeOf(issue));
    else if (!meant.has(issue.path.join('.'))) placeOf(issue).complain(describe(issue));
  }
}

function describe(issue: Issue): string {
  const { input, path } = issue;
  if (issue.code === 'custom') return issue.params?.isNoNews ? '' : issue.message;
  if (input === undefined && path.length > 0) return `${quote(path.at(-1))} is missing here.`;
  if (issue.code === 'invalid_type') return wrongKind(kindNoun(issue.expected), input);
  if (issue.code === 'invalid_value') return notAmong(issue.values, input);
  if (issue.code !== 'invalid_union') return issue.message;
  if ('options' in issue && issue.options && isRecord(input))
    return notAmong(issue.options, input[String(path.at(-1))]);
  const forms = issue.errors.flat().flatMap((each) => {
    if (each.code === 'invalid_value') return each.values.map(quote);
    return each.code === 'invalid_type' ? [kindNoun(each.expected)] : [];
  });
  return forms.length > 0 ? wrongKind([...new Set(forms)].join(' or '), input) : issue.message;
}

/** None if it has a fault, which is reported. */
export function checkRecipe<T>(schema: z.ZodType<T>, written: unknown, site: SourceContext): T | undefined {
  const { data, error } = schema.safeParse(written, { reportInput: true, error: withKnownKeys });
  report(error?.issues ?? [], site);
  return data;
}
