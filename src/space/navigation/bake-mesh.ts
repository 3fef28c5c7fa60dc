import type { Vec } from '../math/vector.ts';
import type { NavQuery } from './nav-query.ts';
import { Flood } from './reachability.ts';

/** This bounds the time and memory of loading. Searches build whatever lies beyond, as they come to it. */
const MAX_BAKED_POLYGONS = 60_000;

/** Builds the part of a mesh that can be walked to from some positions, nearest first. It changes no result. */
export function bakeMesh(query: NavQuery, positions: readonly Vec[]): void {
  query.mesh.isBaked = true;
  const seeds = positions.flatMap((position) => query.locate(position) ?? []);
  const flood = new Flood(query, seeds, 'forwards');
  while (flood.seen.size < MAX_BAKED_POLYGONS && flood.advance());
}
