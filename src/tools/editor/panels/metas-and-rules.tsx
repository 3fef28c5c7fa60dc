// The inspector's sections for metaproperties, sources and receptrons. An item's own are editable; inherited ones
// follow.
import type { JSX } from 'preact';
import { asArray, asRecord, unlessEmpty } from '../../../content/edit/edit.ts';
import type { EditorModel } from '../../../content/edit/editor-model.ts';
import { HasMeta, type Entity } from '../../../ecs/index.ts';
import type { Keys } from '../../../rules/language/form.ts';
import { nameOf } from '../../../rules/names.ts';
import { receptronsOf, sourcesOf } from '../../../rules/react/held-rules.ts';
import { InspectorSection } from '../forms/collapsible.tsx';
import { IconButton } from '../forms/inputs.tsx';
import { FormRow } from '../forms/keys.tsx';
import { ValueSummary } from '../forms/list.tsx';
import { ValueEditor } from '../forms/value.tsx';
import { SubjectButton, writeSubjectValue, type SubjectProps } from './parts.tsx';

/** The keys of an entity or a type that have sections of their own. */
export const SECTION_KEYS = ['with', 'without', 'props', 'sources', 'receptrons', 'links'];

type SectionProps = SubjectProps & { readonly keys: Keys };

function listAt(
  props: SubjectProps,
  key: string,
): { label: string; value: readonly unknown[]; set: (list: unknown) => void } {
  const value = asArray(asRecord(props.model.writtenOf(props.subject))[key]);
  return { label: key, value, set: (list) => writeSubjectValue(props, [key], unlessEmpty(asArray(list))) };
}

export function MetasSection({ keys, ...props }: SectionProps): JSX.Element {
  const { model, subject, workspace } = props;
  const { world, mission } = model;
  const holder = model.holderOf(subject);
  const { order } = world.lineage(holder);
  const [added, shed] = [listAt(props, 'with'), listAt(props, 'without')];
  const metas = order.filter(
    (type) => type !== mission.rules.types.Meta && world.inheritance.descends(type, mission.rules.types.Meta),
  );
  const providerOf = (meta: Entity): Entity | undefined =>
    [holder, ...order].find((each) => world.links(HasMeta).find(each, meta));
  return (
    <InspectorSection title="Metaproperties" count={metas.length}>
      {metas.length > 0 && <p class="help">Earlier metaproperties override later ones.</p>}
      {metas.map((meta, index) => {
        const [provider, name] = [providerOf(meta), nameOf(world, meta)];
        return (
          <div class="item" key={meta}>
            <div class="entry-value">
              <span class="faint">{index + 1}.</span>{' '}
              <SubjectButton workspace={workspace} subject={model.itemOf(meta)} />
            </div>
            <small>
              {provider === holder ? 'own' : provider === undefined ? 'a parent of one' : nameOf(world, provider)}
            </small>
            {!added.value.includes(name) && (
              <IconButton label={`Shed ${name}`} glyph="⊘" act={() => shed.set([...shed.value, name])} />
            )}
          </div>
        );
      })}
      <FormRow form={keys.with.form} help={keys.with.help} {...added} />
      <FormRow form={keys.without.form} help={keys.without.help} {...shed} />
    </InspectorSection>
  );
}

type RuleKey = 'sources' | 'receptrons';

/** Finds a rule's JSON in its holder's definition or patch. A rule with no id is named by its position there. */
function writtenRule(model: EditorModel, holder: Entity, key: RuleKey, name: string): unknown {
  const subject = model.itemOf(holder);
  const [defined, patched] = [model.definitionOf(subject)?.written, model.writtenOf(subject)].map((each) =>
    asArray(asRecord(each)[key]),
  );
  const [, isPatch, place] = /^(patch \d+ )?#(\d+)$/.exec(name) ?? [];
  return place
    ? (isPatch ? patched : defined)[Number(place) - 1]
    : [...patched, ...defined].find((rule) => asRecord(rule).id === name);
}

export function RulesSection({ keys, kind, ...props }: SectionProps & { readonly kind: RuleKey }): JSX.Element {
  const { model, subject, workspace } = props;
  const reader = { world: model.world, rules: model.mission.rules };
  const holder = model.holderOf(subject);
  const own = listAt(props, kind);
  const all = kind === 'sources' ? sourcesOf(reader, holder) : receptronsOf(reader, holder);
  const inherited = all
    .map(({ holder: from, rule }) => ({ from, rule, written: writtenRule(model, from, kind, rule.name) }))
    .filter(({ from, written }) => from !== holder || (written !== undefined && !own.value.includes(written)));
  return (
    <InspectorSection title={kind === 'sources' ? 'Sources' : 'Receptrons'} count={all.length}>
      <ValueEditor form={keys[kind].form} {...own} label={kind.slice(0, -1)} />
      {inherited.map(({ from, rule, written }) => (
        <div class="item inherited" key={rule.key}>
          <div class="entry-value ruling" title={written === undefined ? undefined : JSON.stringify(written)}>
            <ValueSummary value={written ?? nameOf(model.world, rule.stimulus)} />
          </div>
          {from !== holder && <SubjectButton workspace={workspace} subject={model.itemOf(from)} />}
          {from === holder && <small>{subject.set === 'types' ? 'stock' : 'group'}</small>}
          {from === holder && asRecord(written).id !== undefined && (
            <IconButton label={`Override ${rule.name}`} glyph="✎" act={() => own.set([...own.value, written])} />
          )}
        </div>
      ))}
    </InspectorSection>
  );
}
