import {
  defineFlavor,
  field,
  type Entity,
  type Field,
  type Flavor,
  type Lineage,
  type Query,
  type ReadonlyWorld,
  type World,
} from '../../ecs/index.ts';
import type { ReadonlyStage, Stage } from '../stage.ts';
import type { Receptron, Rule, Source } from './rule.ts';

const ruleField = { rule: field.text('', "The rule's key.") };

export const HasReceptron = defineFlavor({
  name: 'Receptron',
  help: 'From an entity or a type to the stimulus of each of its receptrons.',
  repeats: true,
  internal: true,
  fields: ruleField,
});

export const HasSource = defineFlavor({
  name: 'Source',
  help: 'From an entity or a type to the stimulus of each of its sources.',
  repeats: true,
  internal: true,
  fields: ruleField,
});

/** A receptron or source that applies to an entity, and where the entity gets it from. */
export interface HeldRule<R extends Rule> {
  /** The entity, type or metaproperty in the look-up order that has the rule. */
  readonly holder: Entity;
  readonly rule: R;
}

/** Reads the rules of one flavor in look-up order, and caches the inherited ones on the lineage. */
class RuleReader<R extends Rule> {
  private readonly inherited = new WeakMap<Lineage, readonly HeldRule<R>[]>();

  constructor(private readonly flavor: Flavor & { readonly rule: Field<string> }) {}

  of(world: ReadonlyWorld, byKey: ReadonlyMap<string, R>, entity: Entity): readonly HeldRule<R>[] {
    const links = world.links(this.flavor);
    const heldBy = (holder: Entity): HeldRule<R>[] =>
      links.from(holder).flatMap((link) => {
        const rule = byKey.get(links.get(link, this.flavor.rule));
        return rule ? [{ holder, rule }] : [];
      });
    const lineage = world.lineage(entity);
    let inherited = this.inherited.get(lineage);
    if (!inherited) this.inherited.set(lineage, (inherited = lineage.order.flatMap(heldBy)));
    return links.firstFrom(entity) ? [...heldBy(entity), ...inherited] : inherited;
  }
}

const receptrons = new RuleReader<Receptron>(HasReceptron);
const sources = new RuleReader<Source>(HasSource);

type Reader = Pick<ReadonlyStage, 'world' | 'rules'>;

export function receptronsOf({ world, rules }: Reader, entity: Entity): readonly HeldRule<Receptron>[] {
  return receptrons.of(world, rules.receptrons, entity);
}

/** The entity's receptrons that match a stimulus (S1), in the order in which they run (S2). */
export function receptronsFor(stage: Reader, entity: Entity, stimulus: Entity): HeldRule<Receptron>[] {
  return receptronsOf(stage, entity).filter(({ rule }) => stage.world.is(stimulus, rule.stimulus));
}

export function sourcesOf({ world, rules }: Reader, entity: Entity): readonly HeldRule<Source>[] {
  return sources.of(world, rules.sources, entity);
}

/** Whether an entity has a receptron for a stimulus, or a trigger waits for it to get one. */
export function takesStimulus(stage: Pick<Stage, 'world' | 'rules'>, entity: Entity, stimulus: Entity): boolean {
  const { world, rules } = stage;
  return (
    receptronsOf(stage, entity).some(({ rule }) => world.is(stimulus, rule.stimulus)) ||
    rules.listeners.awaitsStimulus(world, entity, stimulus)
  );
}

const receiverQueries = new WeakMap<World, Map<Entity, Query>>();

/** Every entity that has a receptron for a stimulus, or is waited for by a trigger, oldest first. */
export function receiversOf(stage: Pick<Stage, 'world' | 'rules'>, stimulus: Entity): readonly Entity[] {
  const queries = receiverQueries.get(stage.world) ?? new Map<Entity, Query>();
  const query = queries.get(stimulus) ?? stage.world.query((entity) => takesStimulus(stage, entity, stimulus));
  receiverQueries.set(stage.world, queries.set(stimulus, query));
  return query.result;
}
