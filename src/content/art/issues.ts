// Reports zod's issues with a recipe in the same wording, and at the same positions, as all other errors.
import { z } from 'zod';
import { unknownKey } from '../../rules/language/keyed.ts';
import {
  closestWord,
  didYouMean,
  isRecord,
  quote,
  wrongKind,
  type SourceContext,
} from '../../rules/language/source-context.ts';

type Issue = z.core.$ZodIssue;

/**
 * Puts the object's allowed keys into the message of an unknown-key issue, since only the failing schema knows them.
 */
const withKnownKeys: z.core.$ZodErrorMap = (issue) =>
  issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject
    ? Object.keys(issue.inst.shape).join(' ')
    : undefined;

/**
 * The issues of the union variant that the value comes closest to. Undefined if it has the wrong type for every
 * variant.
 */
function closestVariant(forms: readonly Issue[][]): Issue[] | undefined {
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
  const siteOf = ({ path }: Issue): SourceContext =>
    site.at(...path.map((step) => (typeof step === 'number' ? step : String(step))));
  /** The paths of keys that are present but misspelt, which are not also reported as missing. */
  const misspelt = new Set<string>();
  for (const issue of issues.filter((each) => each.code === 'unrecognized_keys')) {
    const known = issue.message.split(' ');
    for (const key of issue.keys) {
      siteOf(issue).at(key).reportError(unknownKey(key, known), true);
      misspelt.add([...issue.path, closestWord(key, known)].join('.'));
    }
  }
  for (const issue of issues.filter((each) => each.code !== 'unrecognized_keys')) {
    const form = issue.code === 'invalid_union' ? closestVariant(issue.errors) : undefined;
    if (form) report(form, siteOf(issue));
    else if (!misspelt.has(issue.path.join('.'))) siteOf(issue).reportError(describe(issue));
  }
}

function describe(issue: Issue): string {
  const { input, path } = issue;
  if (issue.code === 'custom') return issue.params?.isFollowOnError ? '' : issue.message;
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

/** Validates a recipe. If it has errors, reports them and returns undefined. */
export function checkRecipe<T>(schema: z.ZodType<T>, written: unknown, site: SourceContext): T | undefined {
  const { data, error } = schema.safeParse(written, { reportInput: true, error: withKnownKeys });
  report(error?.issues ?? [], site);
  return data;
}
