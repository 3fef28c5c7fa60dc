import { compileAll, compileEach } from './compile-error.ts';
import { closestWord, didYouMean, quote, type SourceContext } from './source-context.ts';
import type { Arg, Args, Compiled } from './vocabulary.ts';

/**
 * Compiles the keys of an object as arguments.
 * @param others Further keys that it may have, which the caller reads.
 */
export function compileArgs<A extends Args>(
  args: A,
  written: Record<string, unknown>,
  site: SourceContext,
  others: readonly string[] = [],
): Compiled<A> {
  const known = [...Object.keys(args), ...others];
  const unknown = Object.keys(written).filter((key) => !known.includes(key));
  const compile = ([key, arg]: [string, Arg<unknown>]): [string, unknown] => {
    if (Object.hasOwn(written, key) || arg.optional) return [key, arg.compile(written[key], site.at(key))];
    const isMisspelt = unknown.some((each) => closestWord(each, known) === key);
    return site.fail(isMisspelt ? '' : `${quote(key)} is missing here (${arg.shape}).`);
  };
  const [, compiled] = compileAll(
    () => compileEach(unknown, (key) => site.at(key).failAtKey(unknownKey(key, known))),
    () => compileEach(Object.entries(args), compile),
  );
  return Object.fromEntries(compiled) as Compiled<A>;
}

/** An argument that is an object with keys of its own. */
export function keyed<A extends Args>(shape: string, args: A): Arg<Compiled<A>> {
  return {
    shape,
    form: { is: 'keys', keys: args },
    compile: (written, site) => compileArgs(args, site.record(written, shape), site),
  };
}

/**
 * Fails because the key that says what an object is, such as `do`, is missing. If the key is there in the wrong letter
 * case, the error points at it.
 */
export function failMissingKey(
  key: string,
  written: Record<string, unknown>,
  site: SourceContext,
  message: string,
): never {
  const miscased = Object.keys(written).find((each) => each.toLowerCase() === key.toLowerCase());
  return miscased === undefined ? site.fail(message) : site.at(miscased).failAtKey(unknownKey(miscased, [key]));
}

export function unknownKey(key: string, known: readonly string[]): string {
  const others = known.length === 0 ? ' There are none here.' : ` The keys here are ${known.join(', ')}.`;
  return `Unknown key ${quote(key)}.${didYouMean(key, known) || others}`;
}
