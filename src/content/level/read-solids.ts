import * as arg from '../../rules/language/args.ts';
import { compileArgs, keyed } from '../../rules/language/keyed.ts';
import { quote, type SourceContext } from '../../rules/language/source-context.ts';
import type { Compiled } from '../../rules/language/vocabulary.ts';
import { DEFAULT_STYLE } from '../../rules/names.ts';
import { boxAround, centreOf, sizeOf } from '../../space/math/box.ts';
import { boxFromFrame, pointFromFrame, quarterTurnsOf, type Frame } from '../../space/math/frame.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { AXES, ZERO, addScaled, length, scale } from '../../space/math/vector.ts';
import { WORLD_EXTENT } from '../../space/placement.ts';
import type { Rooms } from '../../space/terrain/rooms.ts';
import { DIRECTIONS, type Solid } from '../../space/terrain/solids.ts';
import type { Art } from '../art/art.ts';
import { LEVEL_LIMITS } from '../limits.ts';
import type { Catalogue, Definition } from './catalogue.ts';
import { SolidTally } from './check-terrain-limits.ts';
import { TURN_ARGS } from './populate.ts';
import { planPoint } from './read-footprint.ts';
import { SHAPE_ARGS, checkShapeLimits, readSolidShape } from './read-solid-shape.ts';

const REPEAT_ARGS = {
  count: arg.explained('How many there are, with the first.', arg.whole(1, LEVEL_LIMITS.copies)),
  step: arg.explained('How far each copy is moved from the last, in metres.', arg.optional(arg.triple)),
  turn: arg.explained(
    'Degrees by which each copy is turned left from the last. With `about`, the default spaces them round a full circle.',
    arg.optional(arg.constant(-360, 360)),
  ),
  about: arg.explained('The point that the copies turn about. The default is `[0, 0]`.', arg.optional(planPoint)),
};

export const SOLID_ARGS = {
  ...SHAPE_ARGS,
  ...TURN_ARGS,
  material: arg.explained(
    "The solid's material. The default is that of the room around it: its floor for ground, or else its walls.",
    arg.optional(arg.named('materials')),
  ),
  repeat: arg.explained(
    'Makes a row or a ring of copies.',
    arg.optional(keyed('{ "count", "step", "turn", "about" }', REPEAT_ARGS)),
  ),
};

/** Transforms a solid by a frame. An axis-aligned box stays so under quarter turns; any other rotates about its centre. */
function placeSolid(solid: Solid, frame: Frame): Solid {
  const { box, yaw, pitch, roll } = solid;
  const quarters = quarterTurnsOf(frame);
  if (quarters === 0) return { ...solid, box: boxFromFrame(frame, box) };
  if (quarters !== undefined && 'rises' in solid && pitch === 0 && roll === 0) {
    const rises = DIRECTIONS[(DIRECTIONS.indexOf(solid.rises) + quarters) % 4];
    return { ...solid, box: boxFromFrame(frame, box), rises };
  }
  const moved = boxAround(pointFromFrame(frame, centreOf(box)), scale(sizeOf(box), 0.5));
  return { ...solid, box: moved, yaw: yaw + frame.yaw };
}

function copiesOf(first: Solid, repeat: Compiled<typeof REPEAT_ARGS>, site: SourceContext): Solid[] {
  const { count, step = ZERO, about = ZERO, turn = repeat.about ? 360 / count : 0 } = repeat;
  if (count > 1 && length(step) === 0 && turn % 360 === 0)
    site.fail('These copies would all be in one place. Give a "step", a "turn" or a point to turn "about".');
  const centred = placeSolid(first, { at: scale(about, -1), yaw: 0 });
  const copies = Array.from({ length: count }, (_, copy) =>
    placeSolid(centred, { at: addScaled(about, step, copy), yaw: wrapAngle(turn * copy) }),
  );
  if (copies.some(({ box }) => AXES.some((axis) => Math.abs(centreOf(box)[axis]) > WORLD_EXTENT)))
    site.fail(`These copies go more than ${WORLD_EXTENT} m from the origin.`);
  return copies;
}

function readSolid({ key: id, written, site }: Definition, rooms: Rooms, art: Art): Solid[] {
  const keys = site.record(written, 'a solid, with "min" and "max"');
  checkShapeLimits(keys, site);
  const args = compileArgs(SOLID_ARGS, keys, site);
  const { yaw, pitch, roll, repeat } = args;
  const first: Solid = { id, ...readSolidShape(args, site), yaw, pitch, roll, material: '' };
  const isGround = first.shape === 'ground';
  for (const tilt of ['pitch', 'roll'] as const)
    if (isGround && args[tilt] !== 0) site.at(tilt).fail(`Ground cannot take ${quote(tilt)}. Slope its "heights".`);

  const copies = repeat ? copiesOf(first, repeat, site.at('repeat')) : [first];
  const placed = copies.map((copy) => placeSolid(copy, site.scope.frame));
  const surroundings = rooms.at(centreOf(placed[0].box)) ?? art.styles.get(DEFAULT_STYLE);
  const material = args.material ?? surroundings?.[isGround ? 'floor' : 'walls'] ?? '';
  return placed.map((copy) => ({ ...copy, material }));
}

/** Reads the level's solids, with a copy for each repeat. If they are past a limit, it reports that and returns none. */
export function readSolids(catalogue: Catalogue, rooms: Rooms, art: Art): Solid[] {
  const solids: Solid[] = [];
  const tally = new SolidTally();
  for (const definition of catalogue.definitions('solids')) {
    const copies = definition.site.attempt(() => readSolid(definition, rooms, art)) ?? [];
    const excess = copies.length > 0 && tally.add(copies[0], copies.length);
    if (excess) {
      definition.site.reportError(excess, true);
      return [];
    }
    solids.push(...copies);
  }
  return solids;
}
