import type { Root } from '../../rules/names.ts';
import type { Scope } from '../../rules/language/site.ts';

export interface Offer {
  readonly label: string;
  /** What takes the place of the word under the caret. */
  readonly insert: string;
  readonly help: string;
}

const PRONOUNS = ['$player', '$self', '$it', '$source'];
const ROOTS: Readonly<Record<string, Root>> = { meta: 'Meta', stimulus: 'Stimulus' };

export const quoted = (label: string, help = ''): Offer => ({ label, insert: JSON.stringify(label), help });

export const isExpression = (shape: string): boolean => /^(expression|number|boolean|text)$/.test(shape);

/** @param opening What goes before the operator's name. */
export function operatorOffers({ vocabulary }: Scope, opening: string): Offer[] {
  return [...vocabulary.operators.values()].map(({ name, help, args, rest }) => ({
    label: name,
    insert: `${opening}${JSON.stringify(name)}${args.length > 0 || rest ? ', ' : ']'}`,
    help,
  }));
}

/** What may be written for an argument, by the shape that the reference gives it. */
export function offersFor(scope: Scope, shape: string): Offer[] {
  const names = (set: string): Offer[] => [...scope.keys(set).keys()].map((name) => quoted(name));
  const truths = ['true', 'false'].map((label) => ({ label, insert: label, help: '' }));
  if (isExpression(shape)) return [...(shape === 'boolean' ? truths : []), ...operatorOffers(scope, '[')];
  if (shape === 'true or false') return truths;
  if (/^(who|place)\b/.test(shape)) return [...PRONOUNS.map((name) => quoted(name)), ...names('entities')];
  if (shape.startsWith('name from ')) return names(shape.slice('name from '.length));
  if (shape === 'flavor') return [...scope.keys('flavors')].map(([name, key]) => quoted(name, scope.flavor(key).help));
  if (/^(type|meta|stimulus)\b/.test(shape)) {
    return [...scope.keys('types')]
      .map(([name, key]) => quoted(name, scope.type(key).root))
      .filter(({ help }) => !Object.hasOwn(ROOTS, shape) || help === ROOTS[shape]);
  }
  const properties = [...scope.keys('properties')].map(([name, key]) => ({ ...scope.property(key), name }));
  if (shape === 'property') return properties.map(({ name, help }) => quoted(name, help));
  if (shape === '"Property.field"')
    return properties.flatMap(({ name, fields }) => fields.map((each) => quoted(`${name}.${each.name}`, each.help)));
  return /^"\w+"((,| or) "\w+")*$/.test(shape) ? (shape.match(/\w+(?=")/g) ?? []).map((name) => quoted(name)) : [];
}
