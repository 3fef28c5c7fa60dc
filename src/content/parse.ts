import { printParseErrorCode, visit, type JSONVisitor } from 'jsonc-parser';
import { LEVEL_LIMITS } from './limits.ts';
import { syntaxHint } from './syntax-hints.ts';

export const JSONC = { allowTrailingComma: true };

interface ParseError {
  readonly offset: number;
  readonly message: string;
}

interface Parsed {
  /** Undefined if the text cannot be parsed. */
  readonly value: unknown;
  readonly syntaxErrors: readonly ParseError[];
  readonly repeatsAKey: boolean;
}

type Container = unknown[] | Record<string, unknown>;

class LimitError extends Error implements ParseError {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Parses JSON with comments in one pass, enforcing the limits on size and nesting. */
export function parseJsonc(text: string): Parsed {
  const top: unknown[] = [];
  const ancestors: Container[] = [];
  const syntaxErrors: ParseError[] = [];
  let container: Container = top;
  let key = '';
  let values = 0;
  let repeatsAKey = false;
  let isReadable = true;

  const count = (offset: number): void => {
    if (++values > LEVEL_LIMITS.values)
      throw new LimitError(`A file may hold ${LEVEL_LIMITS.values} values at most.`, offset);
  };
  const add = (value: unknown, offset: number): void => {
    count(offset);
    if (Array.isArray(container)) container.push(value);
    else container[key] = value;
  };
  const enter = (inner: Container, offset: number): void => {
    add(inner, offset);
    if (ancestors.push(container) > LEVEL_LIMITS.nesting)
      throw new LimitError(`Lists and objects may be nested ${LEVEL_LIMITS.nesting} deep at most.`, offset);
    container = inner;
  };
  const leave = (): void => {
    container = ancestors.pop() ?? top;
  };
  const visitor: JSONVisitor = {
    // Objects have no prototype, so that keys such as `__proto__` are safe.
    onObjectBegin: (offset) => enter(Object.create(null) as Container, offset),
    onArrayBegin: (offset) => enter([], offset),
    onObjectEnd: leave,
    onArrayEnd: leave,
    onLiteralValue: add,
    onObjectProperty(name) {
      key = name;
      repeatsAKey ||= name in container;
    },
    onError(error, offset, length) {
      count(offset);
      const code = printParseErrorCode(error);
      isReadable &&= code === 'CommaExpected';
      if (syntaxErrors.length < LEVEL_LIMITS.problems)
        syntaxErrors.push({ offset, message: syntaxHint(code, text.slice(offset, offset + length)) });
    },
  };

  if (text.trim() === '') return unreadable({ offset: text.length, message: 'The file is empty.' });
  try {
    visit(text, visitor, JSONC);
  } catch (error) {
    if (error instanceof LimitError) return unreadable(error);
    throw error;
  }
  // The parser recovers from a missing comma. After any other syntax error, its later errors are unreliable.
  return isReadable ? { value: top[0], syntaxErrors, repeatsAKey } : unreadable(syntaxErrors[0]);
}

function unreadable(error: ParseError): Parsed {
  return { value: undefined, syntaxErrors: [error], repeatsAKey: false };
}
