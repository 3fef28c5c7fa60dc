import { UP, add, addScaled, heading, limit, scale, type Vec } from '../../space/math/vector.ts';
import type { Action } from '../../ui/input/actions.ts';
import { turned } from '../../ui/input/controls.ts';

/** Seconds. After a longer frame the free camera falls behind, and does not leap. */
export const LONGEST_FRAME = 0.25;
/** m/s. */
const SPEEDS = { plain: 4, fast: 12 };

/** An eye that flies through walls. It goes by the wall's clock, so it moves while the game is paused. */
export class FreeCamera {
  constructor(
    public eye: Vec,
    public yaw: number,
    public pitch: number,
  ) {}

  /** In counts of the mouse. */
  turn(right: number, down: number): void {
    Object.assign(this, turned(this, right, down));
  }

  fly(isDown: (action: Action) => boolean, seconds: number): void {
    const along = (way: Vec, plus: Action, minus: Action): Vec => scale(way, +isDown(plus) - +isDown(minus));
    const wish = [
      along(heading(this.yaw, this.pitch), 'forward', 'back'),
      along(heading(this.yaw - 90), 'right', 'left'),
      along(UP, 'leanRight', 'leanLeft'),
    ].reduce(add);
    const speed = isDown('run') ? SPEEDS.fast : SPEEDS.plain;
    this.eye = addScaled(this.eye, limit(wish, 1), speed * seconds);
  }
}
