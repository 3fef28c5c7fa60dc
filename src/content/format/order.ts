import { compareText } from '../../ecs/index.ts';
import type { SyntaxItem } from './syntax.ts';

/** Makes a comparator from a list of keys in reading order. All other keys go at the `*`, sorted by name. */
function ranking(keys: string): (a: SyntaxItem, b: SyntaxItem) => number {
  // A key that is listed twice takes its first rank.
  const ranks = new Map(
    keys
      .split(/\s+/)
      .map((key, rank) => [key, rank] as const)
      .toReversed(),
  );
  const rankOf = ({ name }: SyntaxItem): number => ranks.get(name) ?? ranks.get('*') ?? 0;
  return (a, b) => rankOf(a) - rankOf(b) || compareText(a.name, b.name);
}

export const byFileKey =
  ranking(`$schema format name about use overlay moon horizon seed difficulty level * rooms solids
  vars properties flavors types patches groups places entities objectives events happenings appearances behaviours hud
  materials styles models particles sounds images files from steps`);

/** The keys that give a type and a position. In a room, a solid, an entity or a placement, these share a line. */
export const HEAD_KEYS = [
  'is',
  'group',
  'at',
  'min',
  'max',
  'centre',
  'radius',
  'sides',
  'outline',
  'y',
  'yaw',
  'pitch',
  'roll',
  'scale',
  'onGround',
  'scatter',
];

const KINDS = `id name kind do act trigger wait expect until hold press lookAt walkTo select sequence together try tree
  source sprite like model box cylinder sphere boulder ring lathe tube extrude`;
const SUBJECTS = 'about when stimulus via target who var field flavor meta type link from to';
const TAIL = `red green blue x y z with without vars props links usable if done failed otherwise once sources
  receptrons shows effects options run layers parts joints animations changes`;

export const byKey = ranking(
  `${KINDS} ${SUBJECTS} is group at min max yaw pitch roll scale text style shape * ${TAIL}`,
);
export const byPlacedKey = ranking(`${HEAD_KEYS.join(' ')} about style shape * points heights ${TAIL}`);

/**
 * Sorts the definitions within each paragraph (the items between blank lines), so that two branches' additions land on
 * different lines. Comments move with their items. A comment that opens a paragraph may be a heading or may describe
 * only the first item, so both stay in place.
 */
export function sortParagraphs(items: readonly SyntaxItem[]): SyntaxItem[] {
  const paragraphs: SyntaxItem[][] = [];
  for (const item of items) {
    if (item.above.includes('') || paragraphs.length === 0) paragraphs.push([]);
    paragraphs[paragraphs.length - 1].push(item);
  }
  return paragraphs.flatMap(([first, ...others]) => {
    const isPinned = Boolean(first.above.at(-1));
    const sorted = (isPinned ? others : [{ ...first, above: [] }, ...others]).toSorted((a, b) =>
      compareText(a.name, b.name),
    );
    return isPinned
      ? [first, ...sorted]
      : sorted.with(0, { ...sorted[0], above: [...first.above, ...sorted[0].above] });
  });
}
