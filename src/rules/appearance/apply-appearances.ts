import { HasMeta, defineProperty, reshape, type Entity, type Query, type World } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { contextOf, type Stage } from '../stage.ts';
import type { Overlay } from './look.ts';
import { hasState } from './states.ts';

export const Dressed = defineProperty({
  name: 'Dressed',
  help: 'Comes with every overlay, so that those who wear any are quickly found.',
  fields: {},
});

const candidates = new WeakMap<World, Map<Overlay, Query>>();

/** Those whose types and metaproperties suit a rule. Only its labels and its `if` are then tested at each tick. */
function candidatesFor(world: World, overlay: Overlay): readonly Entity[] {
  const queries = candidates.get(world) ?? new Map<Overlay, Query>();
  const { types } = overlay;
  const suits = (entity: Entity): boolean =>
    world.lineage(entity).order.length > 0 &&
    types.with.every((type) => world.is(entity, type)) &&
    !types.without.some((type) => world.is(entity, type));
  const query = queries.get(overlay) ?? world.query(suits);
  candidates.set(world, queries.set(overlay, query));
  return query.result;
}

/**
 * Puts on each entity the overlays whose rules hold for it, as hidden metaproperties in the order of their priority.
 * Their lights and animations are then ordinary inherited values, which guards see by and saves keep.
 */
export function applyAppearances(stage: Stage): void {
  const { world, rules } = stage;
  const wanted = new Map<Entity, Entity[]>(world.all(Dressed).map((entity) => [entity, []]));
  for (const overlay of rules.overlays.values()) {
    const { labels, test, meta } = overlay;
    const suited = candidatesFor(world, overlay);
    stage.space.budget.charge(COST.candidate * suited.length);
    for (const entity of suited) {
      const bears = (label: string): boolean => hasState(world, entity, label);
      if (!labels.with.every(bears) || labels.without.some(bears) || (test && !test(contextOf(stage, entity))))
        continue;
      if (!wanted.get(entity)?.push(meta)) wanted.set(entity, [meta]);
    }
  }
  const links = world.links(HasMeta);
  for (const [entity, metas] of wanted) {
    const worn = links.from(entity).filter((link) => rules.overlays.has(links.destination(link)));
    if (worn.length === metas.length && worn.every((link, index) => links.destination(link) === metas[index])) continue;
    reshape(world, entity, () => {
      for (const link of worn) links.remove(link);
      for (const meta of metas) links.add(entity, meta);
    });
  }
}
