/** How the game reached its present tick: by playing one tick, by rewinding a little, or by a jump in time. */
export type TickTransition = 'played' | 'rewound' | 'jumped';

/** The most ticks that a rewind goes back in one frame. Going further counts as a jump, such as a restart or a load. */
const LONGEST_REWIND = 60;

export function tickTransitionOf(from: number, to: number): TickTransition {
  if (to === from + 1) return 'played';
  return to <= from && from - to <= LONGEST_REWIND ? 'rewound' : 'jumped';
}
