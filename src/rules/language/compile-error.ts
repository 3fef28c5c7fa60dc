export type Path = readonly (string | number)[];

/** Stops the compiling of one rule. Whoever began it reports this, and goes on to the next. */
export class CompileError extends Error {
  /** Further faults of the same rule. */
  readonly others: CompileError[] = [];

  /** @param message Empty if this only follows from a fault that has been reported. */
  constructor(
    message: string,
    readonly path: Path,
    /** The fault is the key at `path`, not its value. */
    readonly atKey = false,
  ) {
    super(message);
  }
}

const MAX_IN_A_RULE = 200;

/** Like `map`, but a fault is thrown only at the end, together with those of the later items. */
export function compileEach<T, R>(items: readonly T[], compile: (item: T, index: number) => R): R[] {
  const results: R[] = [];
  let first: CompileError | undefined;
  for (const [index, item] of items.entries()) {
    try {
      results.push(compile(item, index));
    } catch (fault) {
      if (!(fault instanceof CompileError)) throw fault;
      if (first) first.others.push(fault, ...fault.others.splice(0));
      first ??= fault;
      if (first.others.length >= MAX_IN_A_RULE) break;
    }
  }
  if (first) throw first;
  return results;
}

/** The same, for steps that do not need each other's results. */
export function compileAll<T extends unknown[]>(...steps: { [K in keyof T]: () => T[K] }): T {
  return compileEach(steps, (step) => step()) as T;
}
