import { NOBODY, type Entity } from '../../ecs/index.ts';
import { memoize } from './memoize.ts';
import { clausesIn, type Clause, type Survey } from './survey.ts';

/** What can happen to an entity in play, whatever the conditions on the effects. */
export interface StateChanges {
  readonly added: ReadonlySet<Entity>;
  readonly removed: ReadonlySet<Entity>;
  /** Fields that a `set` writes, as "Property.field". */
  readonly assigned: ReadonlySet<unknown>;
}

/**
 * Follows the effects that name an entity, and those that its receptrons aim at itself. A metaproperty that is added
 * brings its own receptrons. A selector may match anything, so only a `set` is believed of one.
 */
export function stateChanges(survey: Survey): (entity: Entity) => StateChanges {
  const { world } = survey;
  const byTarget = new Map<Entity, Clause[]>();
  const stockClauses = survey.layers
    .filter(({ isStock }) => isStock)
    .flatMap((layer) => clausesIn(layer, layer.holder));
  for (const clause of [...stockClauses, ...survey.clauses]) {
    const target = survey.targetOf(clause);
    if (!byTarget.get(target)?.push(clause)) byTarget.set(target, [clause]);
  }
  const assignedAnywhere = survey
    .effects('set')
    .filter((clause) => survey.targetOf(clause) === NOBODY)
    .map(({ keys }) => keys.field);

  return memoize((entity) => {
    const [added, removed] = [new Set<Entity>(), new Set<Entity>()];
    const assigned = new Set(assignedAnywhere);
    const holders = new Set([entity, ...world.lineage(entity).order]);
    for (const holder of holders) {
      for (const clause of byTarget.get(holder) ?? []) {
        const meta = survey.typeAt(clause, 'meta');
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
