export const FAILED = 1;
export const INVALID = 2;

/** The worst code of a run is the one that it ends with. */
export function exitWith(code: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
}
