const SYNTAX_HINTS: Readonly<Record<string, string>> = {
  InvalidNumberFormat: 'This is not a number. Write one as 0.5 or -2.',
  UnexpectedEndOfNumber: 'This number is cut short. Write one as 0.5 or -2.',
  PropertyNameExpected: 'A key in double quotes is missing here.',
  ValueExpected: 'A value is missing here.',
  ColonExpected: 'A colon is missing here.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'The file should have ended before this. Is there a } too many?',
  UnexpectedEndOfComment: 'This comment is never closed with */.',
  UnexpectedEndOfString: 'This text is not closed with " on its line.',
  InvalidEscapeCharacter: 'A backslash in text must be doubled. In a path, write / instead.',
  InvalidUnicode: '\\u must be followed by four hex digits.',
  InvalidCharacter: 'Text cannot hold a raw tab or control character. Write \\t.',
};

/**
 * Explains a JSON syntax error to a modder.
 * @param code jsonc-parser's name for the error.
 */
export function syntaxHint(code: string, found: string): string {
  if (code !== 'InvalidSymbol') return SYNTAX_HINTS[code] ?? 'This is not JSON.';
  if (/^\s/.test(found)) return 'This is a space of another kind, as pasted from a web page. Type a plain one.';
  if (/^(true|false|null)$/i.test(found)) return `Write ${found.toLowerCase()} in small letters.`;
  if (/^([-+.]|NaN$|Infinity$)/.test(found)) return SYNTAX_HINTS.InvalidNumberFormat;
  if (found.startsWith('```')) return 'This is not JSON. Remove the lines of backticks around it.';
  return 'This is not JSON. Keys and text need straight double quotes, as in "name".';
}
