import type { Happening } from '../../rules/chronicle/read.ts';

/**
 * The score that each distinct happening adds to a chain besides its weight, and the bonus for a chain that the player
 * started.
 */
const HAPPENING_SCORE = 2;
const PLAYER_BONUS = 4;

function scoreOf(chain: readonly Happening[]): number {
  const weights = new Map(chain.map(({ text, weight }) => [text, weight]));
  const links = [...weights.values()].reduce((sum, weight) => sum + weight + HAPPENING_SCORE, 0);
  const end = chain[chain.length - 1];
  return links + end.weight + (end.byPlayer ? PLAYER_BONUS : 0);
}

/**
 * Returns the highest-scoring chains of cause, best first, each with its oldest happening first. No two share a first
 * cause or a sequence of kinds.
 */
export function bestChains(happenings: readonly Happening[], minWeight: number, count: number): Happening[][] {
  const chains = new Map<number, Happening[]>();
  for (const happening of happenings) chains.set(happening.number, [...(chains.get(happening.cause) ?? []), happening]);
  const ranked = happenings
    .filter(({ weight }) => weight >= minWeight)
    .map(({ number }) => chains.get(number) ?? [])
    .map((chain) => ({ chain, score: scoreOf(chain), kinds: [...new Set(chain.map(({ kind }) => kind))].join() }))
    .toSorted((a, b) => b.score - a.score);
  const chosen: typeof ranked = [];
  for (const candidate of ranked) {
    if (chosen.every(({ chain, kinds }) => chain[0] !== candidate.chain[0] && kinds !== candidate.kinds))
      chosen.push(candidate);
  }
  return chosen.slice(0, count).map(({ chain }) => chain);
}
