/**
 * What each kind of work costs, in units of about 25 ns. Work is counted and never timed, so every machine cuts a
 * runaway level at the same point.
 */
export const COST = {
  /** A grid compares the bounds of one entry. */
  gridEntry: 1,
  /** A grid sorts one result, and the caller filters it. */
  gridResult: 12,
  ray: 60,
  /** A ray is tested against the bounds of one entry. */
  rayEntry: 3,
  /** A loop tests one entity or link. */
  candidate: 10,
  expressionNode: 4,
  effect: 30,
  behaviourNode: 30,
  /** A system updates one entity. */
  update: 100,
  /** A hull is fetched for a move, or tested for a touch. */
  obstacle: 60,
  /** A walker is swept against one hull. */
  sweep: 15,
  /** A walker moves for one tick. */
  stride: 800,
  /** A path search expands one polygon. */
  pathNode: 40,
  portal: 20,
  /** A cell of a field is looked at. */
  fieldCell: 2,
  /** A cell of a field changes. */
  flow: 8,
  /** One delivery or event is queued, handled and recorded. */
  delivery: 200,
  link: 200,
  /** An entity changes its type or a metaproperty, or is destroyed. */
  reshape: 500,
  spawn: 6000,
  /** A computed text is stored. The World never frees a text, so this bounds memory more than time. */
  storedText: 20_000,
  storedCharacter: 100,
  /** cannon-es solves one pair of bodies. */
  contactPair: 1200,
};

/** A running total of work. It is no part of the game's state: only its growth within one tick is used. */
export class WorkMeter {
  units = 0;
}
