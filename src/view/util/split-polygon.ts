/**
 * Cuts a convex polygon where a value that varies linearly along its edges is 0.
 * @returns The parts where the value is negative and positive. A part that does not exist is empty.
 */
export function splitPolygon<T>(
  corners: readonly T[],
  valueAt: (corner: T) => number,
  mix: (from: T, to: T, fraction: number) => T,
): [readonly T[], readonly T[]] {
  const values = corners.map(valueAt);
  if (values.every((value) => value <= 0)) return [corners, []];
  if (values.every((value) => value >= 0)) return [[], corners];
  const [below, above]: T[][] = [[], []];
  corners.forEach((corner, index) => {
    const after = (index + 1) % corners.length;
    const [here, next] = [values[index], values[after]];
    if (here <= 0) below.push(corner);
    if (here >= 0) above.push(corner);
    if (here * next >= 0) return;
    const cut = mix(corner, corners[after], here / (here - next));
    below.push(cut);
    above.push(cut);
  });
  return [below, above];
}
