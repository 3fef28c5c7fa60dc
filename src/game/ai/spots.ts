import type { Entity } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { defineAction } from '../../rules/language/vocabulary.ts';
import { roll } from '../../rules/random.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { holds } from '../../space/math/box.ts';
import { toTicks } from '../../space/math/time.ts';
import { addScaled, distance, heading, raise, type Vec } from '../../space/math/vector.ts';
import { NavGrid } from '../../space/navigation/nav-grid.ts';
import { SPACING } from '../../space/navigation/tile.ts';
import { placeOnLink, positionOf } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { eyesOf } from '../core/eyes.ts';
import { goal } from '../core/goal-arg.ts';
import { lightAt } from '../light/light-model.ts';
import { buildOf } from '../locomotion/build.ts';
import { SoundField } from '../noise/sound-field.ts';
import { hazards } from './planning.ts';
import { Tried, Tries } from './properties.ts';

const SAMPLES = 28;
const REMEMBERED = 6;
const FORGOTTEN_AFTER = toTicks(60);
/** Metres within which a spot that anyone has tried counts against another. */
const COVERED = 4;
/** Metres above or below the centre that a spot may be. */
const STOREY = 1.6;
/** dB that a noise may lose between the centre and a spot, which keeps spots on the near side of walls. */
const EARSHOT = 45;

/** Places to stand round a centre, which someone there could have got to. */
function sample(stage: Stage, walker: Entity, centre: Vec, radius: number): Vec[] {
  const { world, space } = stage;
  const lattice = new NavGrid(space, {
    ...buildOf(world, walker),
    drop: 0,
    stops: ({ entity }) => !world.has(entity, Walker),
  });
  const ways = new SoundField(space, raise(centre, 1), EARSHOT);
  const shunned = hazards(stage);
  return Array.from({ length: SAMPLES }, (_, index) => {
    const point = addScaled(
      centre,
      heading(360 * roll(world, walker, 2 * index)),
      radius * Math.sqrt(roll(world, walker, 2 * index + 1)),
    );
    // The lowest is the floor, where the others are the tops of furniture.
    return lattice
      .at(Math.round(point.x / SPACING), Math.round(point.z / SPACING), centre.y - STOREY, centre.y + STOREY)
      .at(0);
  })
    .flatMap((spot) => (spot === undefined ? [] : [lattice.placeOf(spot)]))
    .filter(
      (spot) =>
        (ways.to(raise(spot, 1), 'end')?.metres ?? Infinity) < radius * 1.5 && !shunned.some((box) => holds(box, spot)),
    );
}

/** Dark places that he cannot see into, and that no searcher has tried. */
function asHidingPlace({ world, space, tick }: Stage, walker: Entity, spot: Vec): number {
  const crouching = raise(spot, 0.6);
  const hidden = space.ray(eyesOf(world, walker), crouching, ({ opaque }: Body) => opaque) ? 1 : 0;
  const tried = world.links(Tried);
  let covered = 0;
  for (const link of tried.all()) {
    const at = placeOnLink(tried, link, Tried);
    if (tick - tried.get(link, Tried.when) < FORGOTTEN_AFTER) covered += Math.max(0, 1 - distance(at, spot) / COVERED);
  }
  return hidden - 2 * lightAt(space, crouching) - 3 * covered;
}

export const pickSpot = defineAction({
  name: 'pickSpot',
  help: 'Chooses a place `within` so many metres, and keeps it in his `Tries` link: a likely hiding place round the goal, or with `away`, one round himself that is far from it.',
  args: { near: goal, within: arg.withDefault(arg.constant(1, 50), 7), away: arg.withDefault(arg.flag, false) },
  build:
    ({ near, within, away }) =>
    (context) => {
      const { stage, self } = context;
      const { world, tick } = stage;
      const focus = near(context);
      if (!focus) return 'failed';
      const feet = positionOf(world, self);
      const merit = (spot: Vec): number =>
        away
          ? distance(spot, focus) - 0.6 * distance(spot, feet)
          : asHidingPlace(stage, self, spot) - 0.03 * distance(spot, focus);
      const around = away ? [] : sample(stage, self, focus, within);
      const [best] = (around.length > 0 ? around : sample(stage, self, feet, within))
        .map((spot) => ({ spot, merit: merit(spot) }))
        .toSorted((a, b) => b.merit - a.merit);
      if (!best) return 'failed';
      const { x, y, z } = best.spot;
      world.links(Tries).add(self, self, { x, y, z });
      const tried = world.links(Tried);
      tried.add(self, self, { x, y, z, when: tick });
      for (const old of tried.from(self).slice(0, -REMEMBERED)) tried.remove(old);
      return 'done';
    },
});
