// Places tongues of flame on the cells of burning regions.
import type { ParticleLayer } from '../../../content/art/particles.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { UP, addScaled, distance, dot, normalise, vec, type Vec } from '../../../space/math/vector.ts';
import { randomBetween, seededRandom } from '../../util/random.ts';

/** One cell that is alight. */
export interface FlameBed {
  /** It identifies the cell, whichever entity owns it. */
  readonly key: number;
  /** A point on the surface, and the way that the surface faces. */
  readonly at: Vec;
  readonly normal: Vec;
  /** The cell's side, and the room above it for flames, in metres. */
  readonly side: number;
  readonly headroom: number;
  /** How fiercely it burns, from 0 to 1. */
  readonly vigour: number;
  readonly layers: readonly ParticleLayer[];
}

export interface Tongue {
  readonly bed: FlameBed;
  readonly layer: ParticleLayer;
  readonly root: Vec;
  readonly axis: Vec;
  /** In metres. */
  readonly width: number;
  readonly length: number;
  readonly seed: number;
}

export const MAX_TONGUES = 1500;
/** Beyond this many metres, a fire has fewer tongues and wider ones, down to this fraction. */
const FULL_DETAIL_RANGE = 8;
const MIN_DETAIL = 0.25;
/** The side in metres of the cubes in which the area alight is added up. */
const BIN = 0.5;
/** The length of a tongue at the very edge of a fire, as a fraction of one at its heart. */
const EDGE_LENGTH = 0.36;
/** The most that a tongue is wide, as a fraction of its length. */
const MAX_STOUTNESS = 0.55;

const binOf = (x: number, y: number, z: number): number => (x * 4096 + y) * 4096 + z;

/** For each bed, how much of the surface round it is alight: near 0 for a lone spark, and 1 at the heart of a fire. */
function depthsInFire(beds: readonly FlameBed[]): number[] {
  const areas = new Map<number, number>();
  const bins = beds.map(({ at }) => binOf(Math.floor(at.x / BIN), Math.floor(at.y / BIN), Math.floor(at.z / BIN)));
  beds.forEach(({ side, vigour }, index) =>
    areas.set(bins[index], (areas.get(bins[index]) ?? 0) + side * side * vigour),
  );
  const depths = new Map<number, number>();
  for (const bin of areas.keys()) {
    let area = 0;
    for (let x = -1; x <= 1; x++)
      for (let y = -1; y <= 1; y++) for (let z = -1; z <= 1; z++) area += areas.get(bin + binOf(x, y, z)) ?? 0;
    depths.set(bin, Math.min(1, area / (9 * BIN * BIN)));
  }
  return bins.map((bin) => depths.get(bin) ?? 0);
}

/** Flames stand on a floor, and climb a wall. Under a ceiling they cannot rise, and so roll along it. */
function axisOf({ normal, at }: FlameBed, seed: number): Vec {
  if (normal.y > -0.5) return normalise(addScaled(UP, normal, 0.16));
  // Neighbours stream the same way, and up any slope.
  const turn = 2.2 * (Math.sin(at.x * 0.9) + Math.cos(at.z * 0.7)) + seed * 1.5;
  const stream = vec(Math.cos(turn), 2, Math.sin(turn));
  return normalise(addScaled(normalise(addScaled(stream, normal, -dot(stream, normal))), normal, 0.3));
}

/** A cell's tongues are seeded by the cell, so that they stay as the fire grows, and are the same after a load. */
export function placeTongues(beds: readonly FlameBed[], eye: Vec): Tongue[] {
  const depths = depthsInFire(beds);
  // A small fire has small tongues, and needs more of them.
  const details = beds.map(
    ({ at }, index) => clamp(FULL_DETAIL_RANGE / distance(at, eye), MIN_DETAIL, 1) * (1 + 3 * (1 - depths[index]) ** 6),
  );
  const countOf = ({ side, layers, vigour }: FlameBed): number =>
    side * side * vigour * layers.reduce((sum, { standing }) => sum + standing, 0);
  const wanted = beds.reduce((sum, bed, index) => sum + countOf(bed) * details[index], 0);
  const share = Math.min(1, (0.9 * MAX_TONGUES) / wanted);
  const tongues: Tongue[] = [];
  beds.forEach((bed, index) => {
    const { normal, side } = bed;
    const [depth, detail] = [depths[index], details[index] * share];
    bed.layers.forEach((layer, rank) => {
      const random = seededRandom(bed.key, rank);
      const mean = layer.standing * side * side * bed.vigour * detail;
      for (let left = mean - random(); left > 0; left--) {
        const stray = vec(random() - 0.5, random() - 0.5, random() - 0.5);
        const root = addScaled(bed.at, addScaled(stray, normal, -dot(stray, normal)), side * 0.8);
        const [seed, size] = [random(), layer.size * randomBetween(random, 1 - layer.vary, 1 + layer.vary)];
        const axis = axisOf(bed, seed);
        const strength = (EDGE_LENGTH + (1 - EDGE_LENGTH) * depth * depth) * (0.55 + 0.45 * bed.vigour);
        // Where tongues are thinned out, each is larger.
        const spread = clamp(detail ** -0.4, 1, 2);
        const length = Math.min(
          size * layer.tall * strength * Math.sqrt(spread),
          (bed.headroom + 0.2) / Math.max(axis.y, 0.01),
        );
        const width = Math.min(size * (0.45 + 0.55 * strength) * spread, length * MAX_STOUTNESS);
        tongues.push({ bed, layer, root, axis, width, length, seed });
      }
    });
  });
  return tongues.slice(0, MAX_TONGUES);
}
