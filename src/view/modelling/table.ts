import { CatmullRomCurve3, Vector3 } from 'three';

type Column = number | readonly number[];

function cell(column: Column, row: number): number {
  return typeof column === 'number' ? column : column[row];
}

function rowCount(...columns: Column[]): number {
  return Math.max(...columns.map((column) => (typeof column === 'number' ? 1 : column.length)));
}

/** Converts a table's columns to rows, and adds `steps - 1` rows between each pair on a Catmull-Rom spline. */
export function tableRows(columns: readonly Column[], steps = 1, closed = false): number[][] {
  const count = rowCount(...columns);
  const filled = columns.map((column) => Array.from({ length: count }, (_, row) => cell(column, row)));
  const curved = steps > 1 ? filled.map((values) => subdivide(values, steps, closed)) : filled;
  return curved[0].map((_, row) => curved.map((values) => values[row]));
}

function subdivide(values: readonly number[], steps: number, closed: boolean): number[] {
  const points = values.map((value) => new Vector3(value));
  const spans = closed ? values.length : values.length - 1;
  const curve = new CatmullRomCurve3(points, closed, 'catmullrom').getPoints(spans * steps);
  return (closed ? curve.slice(0, -1) : curve).map(({ x }) => x);
}
