export const FAILED = 1;
export const INVALID = 2;

/** Raises the process's exit code, so that a run ends with the worst one. */
export function exitWith(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}
