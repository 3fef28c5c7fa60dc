import { HasMeta, defineProperty, reshape, type Entity, type Query, type World } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { contextOf, type Stage } from '../stage.ts';
import type { Overlay } from './look.ts';
import { hasState } from './states.ts';

export const Dressed = defineProperty({
  name: 'Dressed',
  help: 'Every overlay carries this, so that the entities with any overlay can be found quickly.',
  fields: {},
});

const candidates = new WeakMap<World, Map<Overlay, Query>>();

/**
 * The entities whose types and metaproperties match a rule. Only the rule's labels and `if` are tested at each tick.
 */
function candidatesFor(world: World, overlay: Overlay): readonly Entity[] {
  const queries = candidates.get(world) ?? new Map<Overlay, Query>();
  const { types } = overlay;
  const matchesTypes = (entity: Entity): boolean =>
    world.lineage(entity).order.length > 0 &&
    types.with.every((type) => world.is(entity, type)) &&
    !types.without.some((type) => world.is(entity, type));
  const query = queries.get(overlay) ?? world.query(matchesTypes);
  candidates.set(world, queries.set(overlay, query));
  return query.result;
}

/**
 * Gives each entity the overlays whose rules hold for it, as hidden metaproperties in order of priority. An overlay's
 * light and animation are then ordinary inherited values, so guards see by the light and saves keep both.
 */
export function applyAppearances(stage: Stage): void {
  const { world, rules } = stage;
  const wanted = new Map<Entity, Entity[]>(world.all(Dressed).map((entity) => [entity, []]));
  for (const overlay of rules.overlays.values()) {
    const { labels, test, meta } = overlay;
    const matching = candidatesFor(world, overlay);
    stage.space.budget.charge(COST.candidate * matching.length);
    for (const entity of matching) {
      const hasLabel = (label: string): boolean => hasState(world, entity, label);
      if (!labels.with.every(hasLabel) || labels.without.some(hasLabel) || (test && !test(contextOf(stage, entity))))
        continue;
      if (!wanted.get(entity)?.push(meta)) wanted.set(entity, [meta]);
    }
  }
  const links = world.links(HasMeta);
  for (const [entity, metas] of wanted) {
    const current = links.from(entity).filter((link) => rules.overlays.has(links.destination(link)));
    if (current.length === metas.length && current.every((link, index) => links.destination(link) === metas[index]))
      continue;
    reshape(world, entity, () => {
      for (const link of current) links.remove(link);
      for (const meta of metas) links.add(entity, meta);
    });
  }
}
