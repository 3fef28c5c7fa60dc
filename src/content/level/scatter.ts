// Stands entities on the ground, and scatters copies of them over it.
import * as arg from '../../rules/language/args.ts';
import { keyed } from '../../rules/language/keyed.ts';
import { isRecord, wrongKind } from '../../rules/language/source-context.ts';
import type { Arg, Compiled } from '../../rules/language/vocabulary.ts';
import { MAX_ENTITIES } from '../../rules/objects.ts';
import { saltOf } from '../../rules/random.ts';
import { pointFromFrame } from '../../space/math/frame.ts';
import { UP, addScaled, atHeight, flatDistance, heading, raise, vec, type Vec } from '../../space/math/vector.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import { LEVEL_LIMITS } from '../limits.ts';
import type { Catalogue } from './catalogue.ts';
import { readKey, type SourceObject } from './read-keys.ts';

/** How many spots are tried for each copy. */
const TRIES = 60;
/** The upward part of the normal of the steepest ground that takes a copy. */
const MIN_FLATNESS = 0.75;
/** The metres that copies keep from solids and from doorways. */
const CLEARANCE = 1.5;
const SIDEWAYS = vec(1, 0, 1);
/** How far a copy's yaw may differ from a `yaw` that is given, in degrees. */
const YAW_PLAY = 15;

function range(min: number, max: number): Arg<readonly number[]> {
  const list = arg.listOf(arg.constant(min, max));
  return {
    shape: '[least, most]',
    form: { is: 'list', of: arg.constant(min, max).form, length: 2 },
    compile(written, site) {
      const ends = list.compile(written, site);
      return ends.length === 2 && ends[0] <= ends[1] ? ends : site.fail(wrongKind('[least, most]', written));
    },
  };
}

const SCATTER_ARGS = {
  count: arg.explained('How many there are.', arg.whole(1, LEVEL_LIMITS.copies)),
  radius: arg.explained('How far from `at` they may stand, in metres.', arg.constant(0.1, 1000)),
  y: arg.explained('The lowest and the highest ground that they stand on.', arg.optional(range(-1e4, 1e4))),
  size: arg.explained('The least and the most by which each is scaled.', arg.withDefault(range(0.1, 10), [0.8, 1.4])),
};

export const GROUNDING_ARGS = {
  onGround: arg.explained(
    'Whether the y of `at` is measured from the ground, or else from the floor.',
    arg.optional(arg.flag),
  ),
  scatter: arg.explained(
    'Makes many of it, which stand on the ground round `at`.',
    arg.optional(keyed('{ "count", "radius", "y", "size" }', SCATTER_ARGS)),
  ),
};

/** Where one entity of a scatter stands. `turn` is added to its yaw, and `size` multiplies its scale. */
export interface ScatteredPose {
  readonly at: Vec;
  readonly turn: number;
  readonly size: number;
}

/** The highest ground over or under a point, or else the floor of the largest room there. */
export function groundAt(terrain: Terrain, point: Vec): { point: Vec; normal: Vec } | undefined {
  const column = { min: atHeight(point, -1e5), max: atHeight(point, 1e5) };
  const surfaces = terrain.grounds.flatMap((field) => field.surfaceAt(point) ?? []);
  if (surfaces.length > 0) return surfaces.reduce((top, each) => (each.point.y > top.point.y ? each : top));
  const room = terrain.rooms.at(point) ?? terrain.rooms.intersecting(column).at(-1);
  return room && { point: atHeight(point, room.bounds.min.y), normal: UP };
}

/** Whether a point is in a room, away from solids and from the ways into other rooms. */
function isClear(terrain: Terrain, foot: Vec): boolean {
  const around = {
    min: addScaled(raise(foot, 0.5), SIDEWAYS, -CLEARANCE),
    max: addScaled(raise(foot, 2), SIDEWAYS, CLEARANCE),
  };
  const room = terrain.rooms.at(raise(foot, 0.5));
  return (
    room !== undefined &&
    terrain.rooms.intersecting(around).every((other) => other === room || (other.sky && room.sky)) &&
    terrain.solidPieces.within(around).length === 0
  );
}

/** A generator of numbers from 0 up to 1 (Mulberry32). */
function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const once = Math.imul(state ^ (state >>> 15), state | 1);
    const twice = once ^ (once + Math.imul(once ^ (once >>> 7), once | 61));
    return ((twice ^ (twice >>> 14)) >>> 0) / 0x100000000;
  };
}

function posesOf(
  { keys, site }: SourceObject,
  scatter: Compiled<typeof SCATTER_ARGS>,
  terrain: Terrain,
): ScatteredPose[] {
  const at = readKey({ keys, site }, 'at', arg.withDefault(arg.triple, [0, 0, 0]));
  if (!at) return [];
  const {
    count,
    radius,
    y: [lowest, highest] = [-Infinity, Infinity],
    size: [least, most],
  } = scatter;
  const { frame } = site.scope;
  // The seed is the id within its group, so that a group looks the same wherever it is placed.
  const random = randomFrom(saltOf(String(site.path.at(-1))));
  const spacing = Math.min(least, (0.5 * radius) / Math.sqrt(count));
  const poses: ScatteredPose[] = [];
  for (let tries = 0; tries < TRIES * count && poses.length < count; tries++) {
    const spot = addScaled(at, heading(360 * random()), radius * Math.sqrt(random()));
    const [turn, size] = [(2 * random() - 1) * (keys.yaw === undefined ? 180 : YAW_PLAY), random()];
    const ground = groundAt(terrain, pointFromFrame(frame, spot));
    if (!ground || ground.normal.y < MIN_FLATNESS) continue;
    const height = ground.point.y - frame.at.y;
    if (height < lowest || height > highest || !isClear(terrain, ground.point)) continue;
    if (poses.some((pose) => flatDistance(pose.at, ground.point) < spacing)) continue;
    // Squaring makes small copies commoner than large ones, as they are in nature.
    poses.push({ at: raise(ground.point, at.y), turn, size: least + (most - least) * size * size });
  }
  return poses;
}

/**
 * Defines the copies of each entity that has `scatter`, with the ids `id.2`, `id.3` and so on.
 * @returns The pose of each copy, and of the entity itself, by id.
 */
export function scatterEntities(catalogue: Catalogue, terrain: Terrain): Map<string, ScatteredPose> {
  const poses = new Map<string, ScatteredPose>();
  let asked = 0;
  for (const definition of catalogue.definitions('entities')) {
    const { key, site, written, placedBy = { site, change: undefined } } = definition;
    const source = { keys: isRecord(written) ? written : {}, site };
    const scatter = readKey(source, 'scatter', GROUNDING_ARGS.scatter);
    if (!scatter) continue;
    if ((asked += scatter.count) > MAX_ENTITIES) {
      site.at('scatter').reportError(`A level may have ${MAX_ENTITIES} entities.`);
      break;
    }
    const found = posesOf(source, scatter, terrain);
    if (found.length < scatter.count)
      catalogue.warn(
        { ...definition, site: site.at('scatter') },
        `There is free, gentle ground for only ${found.length} of these ${scatter.count}. Lower "count", or widen "radius" or "y".`,
      );
    found.forEach((pose, index) => {
      const id = index === 0 ? key : `${key}.${index + 1}`;
      if (index === 0 || catalogue.define('entities', { ...definition, name: id, key: id, placedBy }))
        poses.set(id, pose);
    });
  }
  return poses;
}
