import type { HudElement } from '../../content/hud/kinds.ts';
import type { Hud } from '../../content/level/read-hud.ts';
import type { Value } from '../../ecs/index.ts';
import { isRecord } from '../../rules/language/site.ts';
import type { Expression } from '../../rules/language/vocabulary.ts';
import { contextOf, type Context, type Stage } from '../../rules/stage.ts';

type ValueOf<T> = T extends Expression<infer V> ? V : T;
type Evaluated<E> = { readonly [K in keyof E]: ValueOf<E[K]> };

/** An element as it is now, with values in place of its expressions. */
export type Shown<K extends HudElement['kind'] = HudElement['kind']> = Evaluated<Extract<HudElement, { kind: K }>>;

export interface Tallied {
  readonly label: string;
  readonly value: Value;
}

const isExpression = (part: unknown): part is Expression => isRecord(part) && 'evaluate' in part;

function evaluated(element: HudElement, context: Context): Shown {
  const parts = Object.entries(element).map(([key, part]) => [key, isExpression(part) ? part.evaluate(context) : part]);
  return Object.fromEntries(parts) as Shown;
}

/** Those whose `if` holds. */
export function shownOf(stage: Stage, hud: Hud): Shown[] {
  const context = contextOf(stage, stage.player);
  return hud.filter((element) => element.if.evaluate(context)).map((element) => evaluated(element, context));
}

/** What the end of a game lists, whether or not it was on the screen. */
export function tallyOf(stage: Stage, hud: Hud): Tallied[] {
  const context = contextOf(stage, stage.player);
  return hud
    .filter((element) => element.kind === 'counter')
    .filter(({ tally }) => tally)
    .map(({ label, value }) => ({ label: label.evaluate(context), value: value.evaluate(context) }));
}

/** As the operator `text` would write it. */
export function inWords(value: Value): string {
  return String(typeof value === 'number' ? Number(value.toFixed(2)) : value);
}
