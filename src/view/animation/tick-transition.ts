/** How the game came to its present tick: by playing one, by running a little way back, or by a leap. */
export type TickTransition = 'played' | 'rewound' | 'leapt';

/** Ticks in one frame. Going further back is a leap, such as a restart or a load. */
const LONGEST_REWIND = 60;

export function tickTransitionOf(from: number, to: number): TickTransition {
  if (to === from + 1) return 'played';
  return to <= from && from - to <= LONGEST_REWIND ? 'rewound' : 'leapt';
}
