/** An error whose message is meant for the user, and is printed without a stack trace. */
export class UsageError extends Error {}

export function errorCodeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

export function isMissing(error: unknown): boolean {
  return errorCodeOf(error) === 'ENOENT' || errorCodeOf(error) === 'ENOTDIR';
}

/** A `catch` handler that turns "no such file" into `undefined`, and rethrows all else. */
export function ignoreMissing(error: unknown): undefined {
  if (!isMissing(error)) throw error;
}
