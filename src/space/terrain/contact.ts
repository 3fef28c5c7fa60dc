// Where the upright edge of one room meets another room.
import { EPSILON } from '../math/box.ts';
import { cornerAfter } from '../math/polygon.ts';
import { distanceBeyond, sideAlong, type Prism } from '../math/prism.ts';
import { flatDistance, type Vec } from '../math/vector.ts';

/** Rooms join across a gap of up to this many metres (F1). */
export const JOIN_GAP = 0.001 + 2 * EPSILON;
/** Sides are parallel if the cosine of their angle is above this. */
const PARALLEL = 0.999;
/** Where two sides draw apart, the stretch that is within `JOIN_GAP` joins only if it is this long, in metres. */
const MIN_TAPERED_CONTACT = 0.25;

/** A stretch of an edge, in metres from its start. */
export interface EdgeSpan {
  readonly from: number;
  readonly to: number;
  /** Whether the prism touches the edge from outside, lies along it on the inside, or covers both sides of it. */
  readonly kind: 'touches' | 'flush' | 'crosses';
}

/** The stretches of an edge along which a prism's sides lie. */
function contactsOn(start: Vec, end: Vec, { corners, sides }: Prism): EdgeSpan[] {
  const edge = sideAlong(start, end);
  const length = flatDistance(start, end);
  const along = ({ x, z }: Vec): number => (x - start.x) * edge.z - (z - start.z) * edge.x;
  const spans: EdgeSpan[] = [];
  sides.forEach((side, index) => {
    const facing = side.x * edge.x + side.z * edge.z;
    if (Math.abs(facing) < PARALLEL) return;
    const [a, b] = [corners[index], cornerAfter(corners, index)];
    let [from, to] = [Math.max(0, Math.min(along(a), along(b))), Math.min(length, Math.max(along(a), along(b)))];
    const slope = (distanceBeyond(edge, b) - distanceBeyond(edge, a)) / (along(b) - along(a));
    const gapAt = (metres: number): number => distanceBeyond(edge, a) + slope * (metres - along(a));
    const isWhole = Math.max(Math.abs(gapAt(from)), Math.abs(gapAt(to))) <= JOIN_GAP;
    if (!isWhole) {
      // Sides that pass through each other by more than the gap overlap, and are clipped exactly.
      if (facing > 0 || slope === 0 || Math.min(gapAt(from), gapAt(to)) < -JOIN_GAP) return;
      const parting = from + (JOIN_GAP - gapAt(from)) / slope;
      [from, to] = slope > 0 ? [from, Math.min(to, parting)] : [Math.max(from, parting), to];
    }
    if (to - from > (isWhole ? JOIN_GAP : MIN_TAPERED_CONTACT))
      spans.push({ from, to, kind: facing < 0 ? 'touches' : 'flush' });
  });
  return spans;
}

/** The stretches of an anticlockwise edge that meet a prism, seen from above. */
export function spansOn(start: Vec, end: Vec, prism: Prism): EdgeSpan[] {
  const contacts = contactsOn(start, end, prism);
  if (contacts.length > 0) return contacts;
  let [enter, leave] = [0, 1];
  for (const side of prism.sides) {
    const [first, last] = [distanceBeyond(side, start), distanceBeyond(side, end)];
    if (first > -EPSILON && last > -EPSILON) return [];
    if (first > 0) enter = Math.max(enter, first / (first - last));
    else if (last > 0) leave = Math.min(leave, first / (first - last));
  }
  const length = flatDistance(start, end);
  return (leave - enter) * length > 10 * EPSILON ? [{ from: enter * length, to: leave * length, kind: 'crosses' }] : [];
}
