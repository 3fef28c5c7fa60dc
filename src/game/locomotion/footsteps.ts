import { NOBODY, type Entity } from '../../ecs/index.ts';
import { closestPointOnBody } from '../../space/collision/body.ts';
import { Pooled } from '../../space/fields/properties.ts';
import { boxAround } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import { flatDistance, raise, vec, type Vec } from '../../space/math/vector.ts';
import { positionOf } from '../../space/placement.ts';
import type { Hit } from '../../space/space.ts';
import { Gait, Intent, StandsOn } from '../core/character.ts';
import type { Game } from '../core/game.ts';
import { Underfoot } from '../core/surfaces.ts';
import { leaveTrail } from '../fluids/trails.ts';
import { makeNoise } from '../noise/noise.ts';
import { Slick, Tread } from './properties.ts';
import { wadingOf } from './wade.ts';

/** Metres above and below the feet within which a rug or a puddle counts as the floor. */
const COVER_TOLERANCE = 0.05;
/** dB above a walk on stone at which a step is played at full volume, and the dB over which it fades from there. */
const FULL_VOLUME = 8;
const VOLUME_RANGE = 18;
/** Playback rates: a running step sounds sharp, a creeping step soft, and a landing heavy. */
const RATES = { run: 1.18, walk: 1, creep: 0.82, landing: 0.75 };

/** The liquid or ice at a point of the ground, or else the newest entity that covers it without being solid, such as a rug. */
function coverAt({ world, space }: Game, point: Vec): Entity {
  const { liquids } = space.fields;
  const [uppermost] = liquids
    .cellsUnder(raise(point, COVER_TOLERANCE))
    .filter((cell) => world.has(cell.owner, Underfoot) && liquids.shapeOf(cell).box.max.y > point.y - COVER_TOLERANCE)
    .toSorted((a, b) => liquids.bottomOf(b) - liquids.bottomOf(a));
  if (uppermost) return uppermost.owner;
  const covering = space.bodies
    .having(Underfoot)
    .within(boxAround(point, vec(0, COVER_TOLERANCE, 0)))
    .findLast(
      (body) =>
        !body.solid &&
        !world.has(body.entity, Pooled) &&
        flatDistance(closestPointOnBody(body, point), point) < COVER_TOLERANCE,
    );
  return covering?.entity ?? NOBODY;
}

const coveringAt = (game: Game, point: Vec): string => game.world.get(coverAt(game, point), Underfoot.material);

/** The traction under a walker's feet, from 0 to 1. */
export function tractionUnder(game: Game, walker: Entity): number {
  const { world } = game;
  if (world.all(Slick).length === 0) return 1;
  const slick = [coverAt(game, positionOf(world, walker)), world.links(StandsOn).target(walker)].find((each) =>
    world.has(each, Slick),
  );
  return slick === undefined ? 1 : world.get(slick, Slick.grip);
}

/**
 * Makes the sound, the noise and the trail of one footstep.
 * @param landing The walker's downward speed in m/s, if this step is a landing.
 */
export function makeFootstep(game: Game, walker: Entity, ground: Hit, landing = 0): void {
  const { world, space } = game;
  const floor = space.materialAt(ground) ?? world.get(ground.entity, Underfoot.material);
  emitFootstep(
    game,
    walker,
    coveringAt(game, ground.point) || floor || (space.roomOf(walker)?.floor ?? ''),
    ground.point,
    landing,
  );
  leaveTrail(game, walker, ground.point);
}

/** Makes the sound and noise of a swimming stroke, or of the splash on entering the water. */
export function makeSwimStroke(game: Game, walker: Entity, at: Vec, landing: number): void {
  emitFootstep(game, walker, coveringAt(game, at), at, Math.max(0, landing));
}

function emitFootstep(game: Game, walker: Entity, material: string, at: Vec, landing: number): void {
  const { world, level, rules } = game;
  const surface = level.surfaces.get(material);
  const tread = world.read(walker, Tread);
  const pace = world.get(walker, Intent.pace);
  const crouched = world.get(walker, Gait.crouched);
  // A crouched walker cannot run, so the run button adds no noise.
  const gait =
    (pace === 'walk' || (pace === 'run' && crouched) ? 0 : tread[pace]) +
    (crouched ? tread.crouch : 0) +
    landing * tread.land +
    (world.get(walker, Gait.swimming) ? 0 : wadingOf(game.space, walker).loudness);
  const volume = clamp(1 + (gait - FULL_VOLUME) / VOLUME_RANGE, 0.12, 1);
  const rate = landing > 0 ? RATES.landing : crouched ? RATES.creep : RATES[pace];
  if (surface?.footstep) game.record.cue({ kind: 'sound', asset: surface.footstep, entity: walker, at, volume, rate });
  if (world.has(walker, Tread))
    makeNoise(game, walker, rules.types.Footstep, tread.walk + gait + (surface?.loudness ?? 0), raise(at, 0.5));
}
