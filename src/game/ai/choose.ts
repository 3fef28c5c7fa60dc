import type { Entity } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { writableFlavor } from '../../rules/language/effects.ts';
import { defineAction } from '../../rules/language/vocabulary.ts';
import { toTicks } from '../../space/math/time.ts';
import { positionOf } from '../../space/placement.ts';
import { eyesOf } from '../core/eyes.ts';
import { goalArg } from '../core/goal-arg.ts';
import { effortBetween, nearestPointOf, placeFlavor, rememberPlace } from './places.ts';
import { balkAt, hasSearchBudget, isKnownUnreachable, searchPath } from './planning.ts';

/** How long a candidate with no path to it is passed over. */
const PASS_OVER_TICKS = toTicks(15);

export const choose = defineAction({
  name: 'choose',
  help: 'Links the walker by `flavor` to the nearest match of `among`, or removes that link and fails. Pools, clouds and large bodies are measured by their nearest point.',
  args: {
    among: arg.selector,
    flavor: writableFlavor,
    spot: arg.explained('A flavor in which to store the nearest point of the choice.', arg.optional(placeFlavor)),
    near: arg.explained(
      'Ranks the matches by their distance from this, and not from the walker.',
      arg.optional(goalArg),
    ),
    reach: arg.explained(
      'Takes only what the walker has a path to, to within this many metres.',
      arg.optional(arg.constant(0.5, 50)),
    ),
    height: arg.explained(
      "With `reach`: how far the point may be above or below the walker's feet.",
      arg.withDefault(arg.constant(0), 2.2),
    ),
    depth: arg.explained('Passes over liquid that is shallower than this.', arg.withDefault(arg.constant(0), 0)),
    alone: arg.explained('Passes over what another has chosen by this flavor.', arg.withDefault(arg.flag, false)),
    keep: arg.explained('Keeps the last choice for as long as it matches.', arg.withDefault(arg.flag, false)),
  },
  build:
    ({ among, flavor, spot, near, reach, height, depth, alone, keep }) =>
    (context) => {
      const { stage, self } = context;
      const { world } = stage;
      const links = world.links(flavor);
      const eyes = eyesOf(world, self);
      const centre = near?.(context) ?? eyes;
      const isFree = (entity: Entity): boolean => !alone || !links.firstTo(entity) || links.target(self) === entity;
      const candidates = among(context).flatMap((entity) => {
        const point = entity !== self && isFree(entity) ? nearestPointOf(stage, entity, centre, depth) : undefined;
        return point ? [{ entity, point }] : [];
      });
      if (keep && candidates.some(({ entity }) => entity === links.target(self))) return 'done';
      candidates.sort((a, b) => effortBetween(a.point, centre) - effortBetween(b.point, centre));
      for (const candidate of candidates) {
        // The near side of a canal may lie under a wall, so the side towards the walker is tried too.
        const sides = [candidate.point, (near && nearestPointOf(stage, candidate.entity, eyes, depth)) ?? []].flat();
        for (const goal of sides) {
          if (reach !== undefined) {
            if (isKnownUnreachable(stage, self, goal)) continue;
            if (!hasSearchBudget(stage)) return 'running';
            const request = { goal, within: reach, height, depth: height, partway: false };
            if (searchPath(stage, self, positionOf(world, self), request).outcome !== 'complete') {
              balkAt(stage, self, goal, PASS_OVER_TICKS);
              continue;
            }
          }
          links.removeFrom(self);
          links.add(self, candidate.entity);
          if (spot) rememberPlace(stage, self, spot, goal);
          return 'done';
        }
      }
      links.removeFrom(self);
      return 'failed';
    },
});
