/** The command cannot do what it was asked. Its message is for the user, and needs no stack. */
export class UsageError extends Error {}

export function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

export function isMissing(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
}

export function noneIfMissing(error: unknown): undefined {
  if (!isMissing(error)) throw error;
}
