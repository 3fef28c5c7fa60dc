/** An error whose message is meant for the user, and is printed without a stack trace. */
export class UsageError extends Error {}

export function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

export function isMissing(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
}

/** A `catch` handler that turns "no such file" into `undefined`, and rethrows all else. */
export function noneIfMissing(error: unknown): undefined {
  if (!isMissing(error)) throw error;
}
