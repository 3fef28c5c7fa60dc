import { printParseErrorCode, visit, type JSONVisitor } from 'jsonc-parser';
import { LIMITS } from './limits.ts';
import { syntaxHint } from './syntax-hints.ts';

export const JSONC = { allowTrailingComma: true };

interface Slip {
  readonly offset: number;
  readonly message: string;
}

interface Parsed {
  /** None if the text cannot be made out. */
  readonly value: unknown;
  readonly slips: readonly Slip[];
  readonly repeatsAKey: boolean;
}

type Members = unknown[] | Record<string, unknown>;

class Excess extends Error implements Slip {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** The value of a text, in one pass that keeps to the limits. */
export function parse(text: string): Parsed {
  const top: unknown[] = [];
  const around: Members[] = [];
  const slips: Slip[] = [];
  let members: Members = top;
  let key = '';
  let values = 0;
  let repeatsAKey = false;
  let isReadable = true;

  const count = (offset: number): void => {
    if (++values > LIMITS.values) throw new Excess(`A file may hold ${LIMITS.values} values at most.`, offset);
  };
  const add = (value: unknown, offset: number): void => {
    count(offset);
    if (Array.isArray(members)) members.push(value);
    else members[key] = value;
  };
  const enter = (inner: Members, offset: number): void => {
    add(inner, offset);
    if (around.push(members) > LIMITS.nesting)
      throw new Excess(`Lists and objects may be nested ${LIMITS.nesting} deep at most.`, offset);
    members = inner;
  };
  const leave = (): void => {
    members = around.pop() ?? top;
  };
  const visitor: JSONVisitor = {
    // With no prototype, any key is safe.
    onObjectBegin: (offset) => enter(Object.create(null) as Members, offset),
    onArrayBegin: (offset) => enter([], offset),
    onObjectEnd: leave,
    onArrayEnd: leave,
    onLiteralValue: add,
    onObjectProperty(name) {
      key = name;
      repeatsAKey ||= name in members;
    },
    onError(error, offset, length) {
      count(offset);
      const code = printParseErrorCode(error);
      isReadable &&= code === 'CommaExpected';
      if (slips.length < LIMITS.problems)
        slips.push({ offset, message: syntaxHint(code, text.slice(offset, offset + length)) });
    },
  };

  if (text.trim() === '') return unreadable({ offset: text.length, message: 'The file is empty.' });
  try {
    visit(text, visitor, JSONC);
  } catch (error) {
    if (error instanceof Excess) return unreadable(error);
    throw error;
  }
  // The parser gets over a missing comma. After any other slip, its further complaints are guesses.
  return isReadable ? { value: top[0], slips, repeatsAKey } : unreadable(slips[0]);
}

function unreadable(slip: Slip): Parsed {
  return { value: undefined, slips: [slip], repeatsAKey: false };
}
