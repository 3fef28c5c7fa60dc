import { didYouMean, quote, type Site } from './site.ts';
import type { Arg, Args, Compiled } from './vocabulary.ts';

/**
 * Compiles the keys of an object as arguments.
 * @param others Further keys that it may have, which the caller reads.
 */
export function compileArgs<A extends Args>(
  args: A,
  written: Record<string, unknown>,
  site: Site,
  others: readonly string[] = [],
): Compiled<A> {
  const known = [...Object.keys(args), ...others];
  const unknown = Object.keys(written).find((key) => !known.includes(key));
  if (unknown !== undefined) site.at(unknown).failAtKey(unknownKey(unknown, known));
  const compiled = Object.entries(args).map(([key, arg]) => {
    if (!Object.hasOwn(written, key) && !arg.optional) site.fail(`${quote(key)} is missing here (${arg.shape}).`);
    return [key, arg.compile(written[key], site.at(key))];
  });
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

export function unknownKey(key: string, known: readonly string[]): string {
  const others = known.length === 0 ? ' There are none here.' : ` The keys here are ${known.join(', ')}.`;
  return `Unknown key ${quote(key)}.${didYouMean(key, known) || others}`;
}
