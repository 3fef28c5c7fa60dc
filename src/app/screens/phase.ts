/** The states of `ScreenFlow`. `ready` is a level's briefing, and `stopped` follows a fatal error. */
export type Phase =
  'loading' | 'title' | 'ready' | 'playing' | 'paused' | 'notebook' | 'won' | 'lost' | 'editing' | 'stopped';

/** A screen that is shown in front of the phase's own. `greeting` is the brightness check at the first start. */
export type ModalScreen = 'saves' | 'settings' | 'greeting';

/** Whether the player has started a game, which may since have been paused or ended. */
export const hasBegun = (phase: Phase): boolean => ['playing', 'paused', 'notebook', 'won', 'lost'].includes(phase);
