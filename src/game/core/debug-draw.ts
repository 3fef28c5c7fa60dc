import type { Vec } from '../../space/math/vector.ts';
import type { Game } from './game.ts';

/** A shape for debug drawing. `strength` is how boldly it is drawn, from 0 to 1; `angle` is a cone's full width. */
export type DebugShape =
  | { readonly kind: 'line'; readonly points: readonly Vec[]; readonly label?: string; readonly strength?: number }
  | {
      readonly kind: 'cone';
      readonly apex: Vec;
      readonly yaw: number;
      readonly pitch: number;
      readonly angle: number;
      readonly range: number;
      readonly strength?: number;
    }
  | { readonly kind: 'label'; readonly at: Vec; readonly text: string };

/** One named layer of debug drawing, which the overlay tool shows. */
export interface DebugDrawLayer {
  readonly name: string;
  draw(game: Game): DebugShape[];
}
