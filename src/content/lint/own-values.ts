import { CUT, Id, typeOf, type Entity, type Field, type Property } from '../../ecs/index.ts';
import { Pose } from '../../game/core/presentation.ts';
import { isRecord, quote } from '../../rules/language/source-context.ts';
import { nameOf, nameOfKey } from '../../rules/names.ts';
import { isStock } from '../level/catalogue.ts';
import { OVERLAY_PREFIX } from '../level/read-looks.ts';
import { stateChanges, type StateChanges } from './state-changes.ts';
import type { Layer, Survey, Warning } from './survey.ts';

/** A property in an entity's `props`, with the fields that are given there. */
interface OwnProperty {
  readonly at: Warning['at'];
  readonly entity: Entity;
  readonly property: Property;
  readonly fields: readonly Field[];
  readonly changes: StateChanges;
}

function ownProperties({ holder: entity, written, site, part }: Layer): Omit<OwnProperty, 'changes'>[] {
  const props = isRecord(written) && isRecord(written.props) ? written.props : {};
  return Object.entries(props).flatMap(([name, values]) => {
    if (!isRecord(values)) return [];
    const property = site.scope.property(site.scope.keys('properties').get(name) ?? name);
    const fields = property.fields.filter((field) => field.name in values);
    return [{ at: { part, site: site.at('props', name) }, entity, property, fields }];
  });
}

/** A state that takes a property away with `null`, as `Unconscious` does with `Eyes`, cannot take an own one. */
function defeatedCut(survey: Survey, { at, entity, property, changes }: OwnProperty): Warning[] {
  const { world } = survey;
  const state = [...changes.added].find((meta) => world.ownMarks(meta, property) & CUT);
  if (state === undefined) return [];
  const message = `${survey.nameOf(entity)} has ${nameOfKey(property.name)} of its own, which ${quote(nameOf(world, state))} cannot take away. Move it to a type.`;
  return [{ at, message }];
}

/** The metaproperty or the appearance rule that can no longer switch the field. */
function defeatedState(survey: Survey, { entity, property, changes }: OwnProperty, field: Field): Entity | undefined {
  const { world, mission } = survey;
  const { overlays, types } = mission.rules;
  const value = world.get(entity, field);
  const sets = (holder: Entity): boolean => (world.ownMarks(holder, property) & (1 << field.index)) !== 0;
  const isThing = (type: Entity): boolean => world.is(type, types.Object);
  const staysWithout = (state: Entity): boolean => {
    const next = world.lineage(entity).order.find((holder) => holder !== state && sets(holder));
    return value !== (next ? world.get(next, field) : field.initial);
  };
  // Overriding a stock state's numbers or texts is tuning, such as a guard's own pace or name.
  const matters = (state: Entity): boolean =>
    typeof value === 'boolean' || field === Pose.stance || isLevelType(survey, state);

  // A torch that has shed `Burning` counts, since its type has it. A crate that merely glows does not.
  const held = [entity, typeOf(world, entity)].flatMap((each) => world.lineage(each).order);
  const losable = held.filter((state) => [...changes.removed].some((meta) => world.inheritance.descends(state, meta)));
  const meta =
    losable.find(
      (state) => sets(state) && matters(state) && (value !== world.get(state, field) || staysWithout(state)),
    ) ?? [...changes.added].find((state) => sets(state) && matters(state) && value !== world.get(state, field));
  if (meta !== undefined) return meta;

  // Only rules that name the entity's type count. One that needs no metaproperty is its usual switch.
  return [...overlays.values()].find(
    ({ meta: rule, types: { with: needed } }) =>
      sets(rule) &&
      matters(rule) &&
      needed.some(isThing) &&
      needed.every((type) => world.is(entity, type) || changes.added.has(type)) &&
      (value !== world.get(rule, field) || (needed.every(isThing) && staysWithout(rule))),
  )?.meta;
}

function isLevelType({ world, mission: { catalogue } }: Survey, type: Entity): boolean {
  const definition = catalogue.find('types', world.get(type, Id.text));
  return definition !== undefined && !isStock(definition);
}

function defeatedFields(survey: Survey, own: OwnProperty): Warning[] {
  const { world, mission } = survey;
  const { at, entity, property, fields, changes } = own;
  return fields.flatMap((field) => {
    const path = `${nameOfKey(property.name)}.${field.name}`;
    // A field that effects set is an own value by design.
    const state = changes.assigned.has(path) ? undefined : defeatedState(survey, own, field);
    if (state === undefined) return [];
    const fixed = `${survey.nameOf(entity)} sets ${path} itself, so it stays ${quote(world.get(entity, field))}`;
    const message = mission.rules.overlays.has(state)
      ? `${fixed} whether or not the appearance rule ${quote(nameOf(world, state).slice(OVERLAY_PREFIX.length))} holds. Remove the value, and switch that rule instead.`
      : `${fixed} with or without ${quote(nameOf(world, state))}. Remove the value, and use a metaproperty under "with" or "without" to say how it starts.`;
    return [{ at: { part: at.part, site: at.site.at(field.name) }, message }];
  });
}

/** An own value comes before every metaproperty (O3), so a state that works by changing that value stops working. */
export function defeatedStates(survey: Survey): Warning[] {
  const changesOf = stateChanges(survey);
  return survey.layers
    .filter(({ holder }) => survey.entities.has(holder))
    .flatMap(ownProperties)
    .map((own) => ({ ...own, changes: changesOf(own.entity) }))
    .flatMap((own) => [...defeatedCut(survey, own), ...defeatedFields(survey, own)]);
}
