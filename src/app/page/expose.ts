import type { Value } from '../../ecs/index.ts';
import type { Session } from '../session/session.ts';

declare global {
  interface Window {
    /** This is a public API for tests and modders, so whatever is added must stay supported. */
    lampblack?: { evaluate(expression: unknown): Value };
    /** On the development server only. */
    lampblackDev?: Pick<Session, 'game' | 'view'>;
  }
}

/** Points `window.lampblack` at a session's game. */
export function exposeGlobals({ game, view }: Session): void {
  window.lampblack = { evaluate: (expression) => game.evaluate(expression) };
  if (import.meta.env.DEV) window.lampblackDev = { game, view };
}
