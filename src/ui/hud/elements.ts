import type { HudElement } from '../../content/hud/kinds.ts';
import type { HudLayout } from '../../content/level/read-hud.ts';
import type { Value } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { isRecord } from '../../rules/language/source-context.ts';
import type { Expression } from '../../rules/language/vocabulary.ts';
import type { Context } from '../../rules/stage.ts';

type ValueOf<T> = T extends Expression<infer V> ? V : T;
type Evaluated<E> = { readonly [K in keyof E]: ValueOf<E[K]> };

/** A HUD element whose expressions have been replaced by their current values. */
export type EvaluatedElement<K extends HudElement['kind'] = HudElement['kind']> = Evaluated<
  Extract<HudElement, { kind: K }>
>;

const isExpression = (part: unknown): part is Expression => isRecord(part) && 'evaluate' in part;

function evaluated(element: HudElement, context: Context): EvaluatedElement {
  const parts = Object.entries<unknown>(element).map(([key, part]) => [
    key,
    isExpression(part) ? part.evaluate(context) : part,
  ]);
  return Object.fromEntries(parts) as EvaluatedElement;
}

const DEBRIEF_KINDS: ReadonlySet<HudElement['kind']> = new Set(['total', 'rating', 'tales']);

/** Evaluates the HUD elements of play, or of the debrief, whose `if` holds. */
export function evaluateHud(
  game: ReadonlyGame,
  hud: HudLayout,
  during: 'play' | 'debrief' = 'play',
): EvaluatedElement[] {
  const context = game.contextFor(game.player);
  return hud
    .filter((element) => DEBRIEF_KINDS.has(element.kind) === (during === 'debrief') && element.if.evaluate(context))
    .map((element) => evaluated(element, context));
}

/** Formats a value as the `text` operator does. */
export function formatHudValue(value: Value): string {
  return String(typeof value === 'number' ? Number(value.toFixed(2)) : value);
}
