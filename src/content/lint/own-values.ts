import { CUT, Id, typeOf, type Entity, type Field, type Property } from '../../ecs/index.ts';
import { Pose } from '../../game/core/presentation.ts';
import { isRecord, quote } from '../../rules/language/source-context.ts';
import { nameOf, nameOfKey } from '../../rules/names.ts';
import { isStock } from '../level/catalogue.ts';
import { OVERLAY_PREFIX } from '../level/read-appearances.ts';
import type { LevelAnalysis, LintWarning, TraitLayer } from './level-analysis.ts';
import { stateChanges, type StateChanges } from './state-changes.ts';

/** A property in an entity's `props`, with the fields that are given there. */
interface OwnProperty {
  readonly at: LintWarning['at'];
  readonly entity: Entity;
  readonly property: Property;
  readonly fields: readonly Field[];
  readonly changes: StateChanges;
}

function ownProperties({ holder: entity, written, site, part }: TraitLayer): Omit<OwnProperty, 'changes'>[] {
  const props = isRecord(written) && isRecord(written.props) ? written.props : {};
  return Object.entries(props).flatMap(([name, values]) => {
    if (!isRecord(values)) return [];
    const property = site.scope.property(site.scope.keys('properties').get(name) ?? name);
    const fields = property.fields.filter((field) => field.name in values);
    return [{ at: { part, site: site.at('props', name) }, entity, property, fields }];
  });
}

/**
 * A metaproperty can remove an inherited property with `null`, as `Unconscious` removes `Eyes`, but not one that the
 * entity sets itself.
 */
function defeatedCut(analysis: LevelAnalysis, { at, entity, property, changes }: OwnProperty): LintWarning[] {
  const { world } = analysis;
  const state = [...changes.added].find((meta) => world.ownMarks(meta, property) & CUT);
  if (state === undefined) return [];
  const message = `${analysis.nameOf(entity)} has ${nameOfKey(property.name)} of its own, which ${quote(nameOf(world, state))} cannot take away. Move it to a type.`;
  return [{ at, message }];
}

/** The metaproperty or the appearance rule that can no longer switch the field. */
function defeatedState(
  analysis: LevelAnalysis,
  { entity, property, changes }: OwnProperty,
  field: Field,
): Entity | undefined {
  const { world, mission } = analysis;
  const { overlays, types } = mission.rules;
  const value = world.get(entity, field);
  const sets = (holder: Entity): boolean => (world.ownMarks(holder, property) & (1 << field.index)) !== 0;
  const isObjectType = (type: Entity): boolean => world.is(type, types.Object);
  const staysWithout = (state: Entity): boolean => {
    const next = world.lineage(entity).order.find((holder) => holder !== state && sets(holder));
    return value !== (next ? world.get(next, field) : field.initial);
  };
  // Overriding a stock state's numbers or texts is tuning, such as a guard's own pace or name.
  const matters = (state: Entity): boolean =>
    typeof value === 'boolean' || field === Pose.stance || isLevelType(analysis, state);

  // A torch that has shed `Burning` counts, since its type has it. A crate that merely glows does not.
  const held = [entity, typeOf(world, entity)].flatMap((each) => world.lineage(each).order);
  const losable = held.filter((state) => [...changes.removed].some((meta) => world.inheritance.descends(state, meta)));
  const meta =
    losable.find(
      (state) => sets(state) && matters(state) && (value !== world.get(state, field) || staysWithout(state)),
    ) ?? [...changes.added].find((state) => sets(state) && matters(state) && value !== world.get(state, field));
  if (meta !== undefined) return meta;

  // Only appearance rules that name the entity's type count. One that needs no metaproperty is the normal way to switch
  // the field.
  return [...overlays.values()].find(
    ({ meta: rule, types: { with: needed } }) =>
      sets(rule) &&
      matters(rule) &&
      needed.some(isObjectType) &&
      needed.every((type) => world.is(entity, type) || changes.added.has(type)) &&
      (value !== world.get(rule, field) || (needed.every(isObjectType) && staysWithout(rule))),
  )?.meta;
}

function isLevelType({ world, mission: { catalogue } }: LevelAnalysis, type: Entity): boolean {
  const definition = catalogue.find('types', world.get(type, Id.text));
  return definition !== undefined && !isStock(definition);
}

function defeatedFields(analysis: LevelAnalysis, own: OwnProperty): LintWarning[] {
  const { world, mission } = analysis;
  const { at, entity, property, fields, changes } = own;
  return fields.flatMap((field) => {
    const path = `${nameOfKey(property.name)}.${field.name}`;
    // A field that effects set is an own value by design.
    const state = changes.assigned.has(path) ? undefined : defeatedState(analysis, own, field);
    if (state === undefined) return [];
    const fixed = `${analysis.nameOf(entity)} sets ${path} itself, so it stays ${quote(world.get(entity, field))}`;
    const message = mission.rules.overlays.has(state)
      ? `${fixed} whether or not the appearance rule ${quote(nameOf(world, state).slice(OVERLAY_PREFIX.length))} holds. Remove the value, and switch that rule instead.`
      : `${fixed} with or without ${quote(nameOf(world, state))}. Remove the value, and use a metaproperty under "with" or "without" to say how it starts.`;
    return [{ at: { part: at.part, site: at.site.at(field.name) }, message }];
  });
}

/**
 * Warns of values on an entity that disable one of its states. An entity's own value outranks every metaproperty (O3),
 * so a state that works by changing that value stops working.
 */
export function defeatedStates(analysis: LevelAnalysis): LintWarning[] {
  const changesOf = stateChanges(analysis);
  return analysis.layers
    .filter(({ holder }) => analysis.entities.has(holder))
    .flatMap(ownProperties)
    .map((own) => ({ ...own, changes: changesOf(own.entity) }))
    .flatMap((own) => [...defeatedCut(analysis, own), ...defeatedFields(analysis, own)]);
}
