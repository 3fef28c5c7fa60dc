export type Phase =
  'loading' | 'title' | 'ready' | 'playing' | 'paused' | 'notebook' | 'won' | 'lost' | 'editing' | 'stopped';

/** A screen that stands in front of that of the phase. */
export type Cover = 'saves' | 'settings' | 'greeting';

export const hasBegun = (phase: Phase): boolean => ['playing', 'paused', 'notebook', 'won', 'lost'].includes(phase);
