import type { Entity } from '../../ecs/index.ts';
import { Brain } from '../../rules/behaviour/run-behaviour.ts';
import type { Stage } from '../../rules/stage.ts';
import { bakeMesh } from '../../space/navigation/bake-mesh.ts';
import type { NavAgent } from '../../space/navigation/nav-agent.ts';
import { NavMesh } from '../../space/navigation/nav-mesh.ts';
import { NavQuery } from '../../space/navigation/nav-query.ts';
import { positionOf } from '../../space/placement.ts';
import { Walker } from '../core/character.ts';
import { Door } from '../movers/properties.ts';
import { navAgentOf, navSizeOf } from './planning.ts';

/** The most sizes of walker for which a mesh is baked. Searches build the meshes of any others as they need them. */
const MAX_SIZES = 4;

/** Bakes the navigation mesh round the walkers of each size. Only the first game on a terrain has work to do. */
export function bakeNavigation(stage: Stage): void {
  const { world, space } = stage;
  const walkers = world.all(Brain).filter((each) => world.has(each, Walker));
  const bySize = new Map<NavMesh, Entity[]>();
  for (const walker of walkers) {
    const mesh = NavMesh.of(space.terrain, navSizeOf(stage, walker));
    if (!bySize.get(mesh)?.push(walker)) bySize.set(mesh, [walker]);
  }
  for (const [mesh, group] of [...bySize].slice(0, MAX_SIZES)) {
    if (mesh.isBaked) continue;
    const agent = navAgentOf(stage, group[0]);
    // Any door may be opened later, so what lies behind the locked ones is baked too.
    const unbarred: NavAgent = { ...agent, stops: (body) => agent.stops(body) && !world.has(body.entity, Door) };
    const positions = group.map((walker) => positionOf(world, walker));
    for (const each of [unbarred, agent]) bakeMesh(new NavQuery(space, each), positions);
  }
}
