import { NOBODY, type Entity } from '../../ecs/index.ts';
import { clausesIn, type Clause, type LevelAnalysis } from './level-analysis.ts';
import { memoize } from './memoize.ts';

/** What can happen to an entity in play, whatever the conditions on the effects. */
export interface StateChanges {
  readonly added: ReadonlySet<Entity>;
  readonly removed: ReadonlySet<Entity>;
  /** Fields that a `set` writes, as "Property.field". */
  readonly assigned: ReadonlySet<unknown>;
}

/**
 * Returns a memoised analysis of each entity. It follows the effects that name the entity, and those that its
 * receptrons aim at `$self`, including the receptrons of added metaproperties. A selector may match anything, so of its
 * effects only `set` is counted.
 */
export function stateChanges(analysis: LevelAnalysis): (entity: Entity) => StateChanges {
  const { world } = analysis;
  const byTarget = new Map<Entity, Clause[]>();
  const stockClauses = analysis.layers
    .filter(({ isStock }) => isStock)
    .flatMap((layer) => clausesIn(layer, layer.holder));
  for (const clause of [...stockClauses, ...analysis.clauses]) {
    const target = analysis.targetOf(clause);
    if (!byTarget.get(target)?.push(clause)) byTarget.set(target, [clause]);
  }
  const assignedAnywhere = analysis
    .effects('set')
    .filter((clause) => analysis.targetOf(clause) === NOBODY)
    .map(({ keys }) => keys.field);

  return memoize((entity) => {
    const [added, removed] = [new Set<Entity>(), new Set<Entity>()];
    const assigned = new Set(assignedAnywhere);
    const holders = new Set([entity, ...world.lineage(entity).order]);
    for (const holder of holders) {
      for (const clause of byTarget.get(holder) ?? []) {
        const meta = analysis.typeAt(clause, 'meta');
        if (clause.keys.do === 'set') assigned.add(clause.keys.field);
        else if (clause.keys.do === 'remove') removed.add(meta);
        else if (clause.keys.do === 'add')
          for (const each of [meta, ...world.lineage(meta).order]) {
            added.add(each);
            holders.add(each);
          }
      }
    }
    return { added, removed, assigned };
  });
}
