/**
 * Something that follows the running game, such as the view, the sound or the HUD. A presenter holds the game as a
 * `ReadonlyGame`, except the overlay, whose debugger steps and seeks through a `ToolHost`.
 * `Session` calls its presenters in the order of its list, and disposes of them in reverse.
 */
export interface Presenter {
  /** Called after each tick that is played. */
  onTick?(): void;
  /** Called after a rewind, a seek or a load has moved the game to another tick. */
  onJump?(): void;
  /** Called when another session takes this one's place. */
  dispose?(): void;
}
