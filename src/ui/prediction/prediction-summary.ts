import type { HappeningTexts } from '../../content/level/read-happenings.ts';
import type { AssumedActionKind } from '../../game/prediction/assumed-action.ts';
import { TICKS_AHEAD, type PredictedHappening, type Prediction } from '../../game/prediction/prediction.ts';
import { TICK } from '../../space/math/time.ts';

const MAX_LINES = 6;

const CLAUSES: Readonly<Record<AssumedActionKind, (thing: string) => string>> = {
  wait: () => 'keep still',
  loose: (thing) => `loose the ${thing}`,
  throw: (thing) => `throw the ${thing}`,
  strike: (thing) => `strike with the ${thing}`,
  apply: (thing) => `use the ${thing}`,
  use: (thing) => `use the ${thing}`,
  lay: (thing) => `lay the ${thing} down`,
};

interface Line {
  /** Seconds from now until it happens. */
  readonly seconds: number;
  readonly text: string;
  /** The number of times that it happens. */
  readonly times: number;
}

/** A `Prediction` as text for the player. */
export interface PredictionSummary {
  readonly heading: string;
  readonly lines: readonly Line[];
  /** Says who will notice the player. Empty if nobody does in a prediction that is too short to be sure. */
  readonly verdict: string;
  readonly noticed: boolean;
  readonly hurt: boolean;
}

function verdictOf({ witnesses, ticks }: Prediction): string {
  const names = [...new Set(witnesses)].map((name) => {
    const count = witnesses.filter((other) => other === name).length;
    return count > 1 ? `${name} ×${count}` : name;
  });
  if (names.length > 0) return `Noticed by: ${names.join(', ')}`;
  return ticks === TICKS_AHEAD ? 'You go unnoticed.' : '';
}

function toFutureTense({ kind, text }: PredictedHappening, tenses: HappeningTexts): string {
  const words = tenses.get(kind);
  return words ? text.slice(0, text.length - words.told.length) + words.foretold : text;
}

/**
 * Keeps a prediction's weightiest happenings, and lists them in time order. A repeated happening gets one line, with a
 * count.
 */
export function summarisePrediction(prediction: Prediction, tenses: HappeningTexts): PredictionSummary {
  const { action, targetName, witnesses } = prediction;
  const happenings = prediction.happenings.map((happening) => ({
    ...happening,
    text: toFutureTense(happening, tenses),
  }));
  const lines = happenings
    .filter(({ text }, index) => happenings.findIndex((other) => other.text === text) === index)
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, MAX_LINES)
    .toSorted((a, b) => happenings.indexOf(a) - happenings.indexOf(b))
    .map(({ after, text }) => ({
      seconds: after * TICK,
      text,
      times: happenings.filter((other) => other.text === text).length,
    }));
  return {
    heading: `If you ${CLAUSES[action](targetName)}…`,
    lines,
    verdict: verdictOf(prediction),
    noticed: witnesses.length > 0,
    hurt: prediction.harm > 0,
  };
}
