import { Brain, runningBranch } from '../../rules/behaviour/think.ts';
import { atHeight, raise } from '../../space/math/vector.ts';
import { placeOnLink, positionOf } from '../../space/placement.ts';
import type { Sketch, Sketcher } from '../core/sketch.ts';
import { Route } from './properties.ts';

/** Composite and condition nodes, which are left out of the label so that it shows only what the guard is doing. */
const STRUCTURAL_NODES = new Set(['select', 'sequence', 'together', 'try', 'if', 'when']);

export const mindSketches: readonly Sketcher[] = [
  {
    name: 'routes',
    draw({ world }) {
      const route = world.links(Route);
      return world.all(Brain).flatMap((walker): Sketch[] => {
        const corners = route.from(walker).map((link) => placeOnLink(route, link, Route));
        const points = [positionOf(world, walker), ...corners].map((point) => raise(point, 0.05));
        return corners.length > 0 ? [{ kind: 'line', points }] : [];
      });
    },
  },
  {
    name: 'minds',
    draw: (game) =>
      game.world.all(Brain).flatMap((agent): Sketch[] => {
        const body = game.space.bodies.of(agent);
        const branch = runningBranch(game, agent).filter((label) => !STRUCTURAL_NODES.has(label));
        if (!body || branch.length === 0) return [];
        return [{ kind: 'label', at: atHeight(body.middle, body.bounds.max.y + 0.25), text: branch.join(' › ') }];
      }),
  },
];
