import type { Happening } from '../../rules/chronicle/read.ts';

/** What each different link adds to a chain's worth, besides its weight; and what it adds that he set it off. */
const LINK_WORTH = 2;
const HIS_DOING = 4;

function worthOf(chain: readonly Happening[]): number {
  const weights = new Map(chain.map(({ text, weight }) => [text, weight]));
  const links = [...weights.values()].reduce((sum, weight) => sum + weight + LINK_WORTH, 0);
  const end = chain[chain.length - 1];
  return links + end.weight + (end.byPlayer ? HIS_DOING : 0);
}

/** The most remarkable chains, best first and each oldest first. No two share a first cause, or run the same course. */
export function bestChains(happenings: readonly Happening[], least: number, count: number): Happening[][] {
  const chains = new Map<number, Happening[]>();
  for (const happening of happenings) chains.set(happening.number, [...(chains.get(happening.cause) ?? []), happening]);
  const ranked = happenings
    .filter(({ weight }) => weight >= least)
    .map(({ number }) => chains.get(number) ?? [])
    .map((chain) => ({ chain, worth: worthOf(chain), course: [...new Set(chain.map(({ kind }) => kind))].join() }))
    .toSorted((a, b) => b.worth - a.worth);
  const chosen: typeof ranked = [];
  for (const tale of ranked) {
    if (chosen.every(({ chain, course }) => chain[0] !== tale.chain[0] && course !== tale.course)) chosen.push(tale);
  }
  return chosen.slice(0, count).map(({ chain }) => chain);
}
