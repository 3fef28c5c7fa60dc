import { UP, add, addScaled, clampLength, heading, scale, type Vec } from '../../space/math/vector.ts';
import type { InputAction } from '../../ui/input/actions.ts';
import { turnLook } from '../../ui/input/player-input.ts';

/** The longest frame time, in seconds, that the tools use. After a stall the free camera lags and does not jump. */
export const MAX_TOOL_FRAME_SECONDS = 0.25;
/** Flying speeds in m/s. */
const SPEEDS = { plain: 4, fast: 12 };

/** A no-clip camera. It uses real time, so it moves while the game is paused. */
export class FreeCamera {
  constructor(
    public eye: Vec,
    public yaw: number,
    public pitch: number,
  ) {}

  /** Turns by a mouse movement, given in mouse counts. */
  turn(right: number, down: number): void {
    Object.assign(this, turnLook(this, right, down));
  }

  fly(isDown: (action: InputAction) => boolean, seconds: number): void {
    const along = (direction: Vec, plus: InputAction, minus: InputAction): Vec =>
      scale(direction, +isDown(plus) - +isDown(minus));
    const wish = [
      along(heading(this.yaw, this.pitch), 'forward', 'back'),
      along(heading(this.yaw - 90), 'right', 'left'),
      along(UP, 'leanRight', 'leanLeft'),
    ].reduce(add);
    const speed = isDown('run') ? SPEEDS.fast : SPEEDS.plain;
    this.eye = addScaled(this.eye, clampLength(wish, 1), speed * seconds);
  }
}
