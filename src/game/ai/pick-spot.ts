import type { Entity } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { defineAction } from '../../rules/language/vocabulary.ts';
import { roll } from '../../rules/random.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { toTicks } from '../../space/math/time.ts';
import { addScaled, distance, heading, raise, type Vec } from '../../space/math/vector.ts';
import { NavQuery } from '../../space/navigation/nav-query.ts';
import { positionOf, positionOnLink } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import { eyesOf } from '../core/eyes.ts';
import { goalArg } from '../core/goal-arg.ts';
import { lightAt } from '../light/light-model.ts';
import { SoundField } from '../noise/sound-field.ts';
import { navAgentOf } from './planning.ts';
import { Tried, Tries } from './properties.ts';

const SAMPLES = 28;
const MAX_REMEMBERED = 6;
const MEMORY_TICKS = toTicks(60);
/** Distance in metres within which a place that any guard has searched lowers a candidate's score. */
const SEARCHED_RADIUS = 4;
/** Metres above or below the centre that a candidate may be. */
const MAX_HEIGHT_DIFFERENCE = 1.6;
/** The most dB that a noise may lose between the centre and a candidate. This rules out places behind walls. */
const MAX_SOUND_LOSS = 45;

/** Samples places to stand around a centre, keeping those that a person at the centre could have reached. */
function sample(stage: Stage, walker: Entity, centre: Vec, radius: number): Vec[] {
  const { world, space } = stage;
  const query = new NavQuery(space, navAgentOf(stage, walker));
  const soundField = new SoundField(space, raise(centre, 1), MAX_SOUND_LOSS);
  const [lowest, highest] = [centre.y - MAX_HEIGHT_DIFFERENCE, centre.y + MAX_HEIGHT_DIFFERENCE];
  space.budget.charge(COST.pathNode * SAMPLES);
  return Array.from({ length: SAMPLES }, (_, index) => {
    const point = addScaled(
      centre,
      heading(360 * roll(world, walker, 2 * index)),
      radius * Math.sqrt(roll(world, walker, 2 * index + 1)),
    );
    const layers = space.budget.unmetered(() => query.pointsAround(point, 0, lowest, highest));
    // The lowest is the floor; the others are the tops of furniture.
    return layers.toSorted((a, b) => a.at.y - b.at.y).at(0);
  })
    .flatMap((floor) => (floor?.polygon.cost === 1 ? [floor.at] : []))
    .filter((candidate) => (soundField.to(raise(candidate, 1), 'end')?.metres ?? Infinity) < radius * 1.5);
}

/** Scores a place higher if it is dark, hidden from the guard, and far from any place that has been searched. */
function hidingScore({ world, space, tick }: Stage, walker: Entity, candidate: Vec): number {
  const crouching = raise(candidate, 0.6);
  const hidden = space.ray(eyesOf(world, walker), crouching, ({ opaque }: Body) => opaque) ? 1 : 0;
  const tried = world.links(Tried);
  let covered = 0;
  for (const link of tried.all()) {
    const at = positionOnLink(tried, link, Tried);
    if (tick - tried.get(link, Tried.when) < MEMORY_TICKS)
      covered += Math.max(0, 1 - distance(at, candidate) / SEARCHED_RADIUS);
  }
  return hidden - 2 * lightAt(space, crouching) - 3 * covered;
}

export const pickSpot = defineAction({
  name: 'pickSpot',
  help: "Chooses a place `within` so many metres, and stores it in the guard's `Tries` link. It is a likely hiding place around `near`. With `away`, it is a place around the guard that is far from `near`.",
  args: { near: goalArg, within: arg.withDefault(arg.constant(1, 50), 7), away: arg.withDefault(arg.flag, false) },
  build:
    ({ near, within, away }) =>
    (context) => {
      const { stage, self } = context;
      const { world, tick } = stage;
      const focus = near(context);
      if (!focus) return 'failed';
      const feet = positionOf(world, self);
      const score = (candidate: Vec): number =>
        away
          ? distance(candidate, focus) - 0.6 * distance(candidate, feet)
          : hidingScore(stage, self, candidate) - 0.03 * distance(candidate, focus);
      const around = away ? [] : sample(stage, self, focus, within);
      const [best] = (around.length > 0 ? around : sample(stage, self, feet, within))
        .map((candidate) => ({ candidate, score: score(candidate) }))
        .toSorted((a, b) => b.score - a.score);
      if (!best) return 'failed';
      const { x, y, z } = best.candidate;
      world.links(Tries).add(self, self, { x, y, z });
      const tried = world.links(Tried);
      tried.add(self, self, { x, y, z, when: tick });
      for (const old of tried.from(self).slice(0, -MAX_REMEMBERED)) tried.remove(old);
      return 'done';
    },
});
