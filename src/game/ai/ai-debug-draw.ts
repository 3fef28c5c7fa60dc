import { Brain, runningBranch } from '../../rules/behaviour/run-behaviour.ts';
import { atHeight, raise } from '../../space/math/vector.ts';
import { positionOf, positionOnLink } from '../../space/placement.ts';
import type { DebugDrawLayer, DebugShape } from '../core/debug-draw.ts';
import { Route } from './properties.ts';

/** Composite and condition nodes, which are left out of the label so that it shows only what the guard is doing. */
const STRUCTURAL_NODES = new Set(['select', 'sequence', 'together', 'try', 'if', 'when']);

export const aiDebugLayers: readonly DebugDrawLayer[] = [
  {
    name: 'routes',
    draw({ world }) {
      const route = world.links(Route);
      return world.all(Brain).flatMap((walker): DebugShape[] => {
        const corners = route.from(walker).map((link) => positionOnLink(route, link, Route));
        const points = [positionOf(world, walker), ...corners].map((point) => raise(point, 0.05));
        return corners.length > 0 ? [{ kind: 'line', points }] : [];
      });
    },
  },
  {
    name: 'minds',
    draw: (game) =>
      game.world.all(Brain).flatMap((agent): DebugShape[] => {
        const body = game.space.bodies.of(agent);
        const branch = runningBranch(game, agent).filter((label) => !STRUCTURAL_NODES.has(label));
        if (!body || branch.length === 0) return [];
        return [{ kind: 'label', at: atHeight(body.middle, body.bounds.max.y + 0.25), text: branch.join(' › ') }];
      }),
  },
];
