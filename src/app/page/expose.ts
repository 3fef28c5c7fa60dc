import type { Value } from '../../ecs/index.ts';
import type { Session } from '../session/session.ts';

declare global {
  interface Window {
    /** Promised to tests and modders: add nothing lightly. */
    lampblack?: { evaluate(expression: unknown): Value };
    /** On the development server only. */
    lampblackDev?: Pick<Session, 'game' | 'view'>;
  }
}

export function expose({ game, view }: Session): void {
  window.lampblack = { evaluate: (expression) => game.evaluate(expression) };
  if (import.meta.env.DEV) window.lampblackDev = { game, view };
}
