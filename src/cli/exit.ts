export const EXIT_FAILED = 1;
export const EXIT_INVALID = 2;

/** Raises the process's exit code, so that a run ends with the worst one. */
export function raiseExitCode(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}
