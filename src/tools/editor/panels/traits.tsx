// The inspector's sections for metaproperties, sources and receptrons. An item's own are editable; inherited ones
// follow.
import type { JSX } from 'preact';
import { itemsOf, recordOf, unlessEmpty } from '../../../content/edit/edit.ts';
import type { Model } from '../../../content/edit/model.ts';
import { HasMeta, type Entity } from '../../../ecs/index.ts';
import type { Keys } from '../../../rules/language/form.ts';
import { nameOf } from '../../../rules/names.ts';
import { receptronsOf, sourcesOf } from '../../../rules/react/bearing.ts';
import { Section } from '../forms/folds.tsx';
import { Icon } from '../forms/inputs.tsx';
import { Row } from '../forms/keys.tsx';
import { Told } from '../forms/list.tsx';
import { Value } from '../forms/value.tsx';
import { Goto, write, type SubjectProps } from './parts.tsx';

/** The keys of an entity or a type that have sections of their own. */
export const TRAITS = ['with', 'without', 'props', 'sources', 'receptrons', 'links'];

type SectionProps = SubjectProps & { readonly keys: Keys };

function listAt(
  props: SubjectProps,
  key: string,
): { label: string; value: readonly unknown[]; set: (list: unknown) => void } {
  const value = itemsOf(recordOf(props.model.writtenOf(props.subject))[key]);
  return { label: key, value, set: (list) => write(props, [key], unlessEmpty(itemsOf(list))) };
}

export function Metas({ keys, ...props }: SectionProps): JSX.Element {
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
    <Section title="Metaproperties" count={metas.length}>
      {metas.length > 0 && <p class="help">Earlier metaproperties override later ones.</p>}
      {metas.map((meta, index) => {
        const [provider, name] = [providerOf(meta), nameOf(world, meta)];
        return (
          <div class="item" key={meta}>
            <div class="entry-value">
              <span class="faint">{index + 1}.</span> <Goto workspace={workspace} subject={model.subjectOf(meta)} />
            </div>
            <small>
              {provider === holder ? 'own' : provider === undefined ? 'a parent of one' : nameOf(world, provider)}
            </small>
            {!added.value.includes(name) && (
              <Icon label={`Shed ${name}`} glyph="⊘" act={() => shed.set([...shed.value, name])} />
            )}
          </div>
        );
      })}
      <Row form={keys.with.form} help={keys.with.help} {...added} />
      <Row form={keys.without.form} help={keys.without.help} {...shed} />
    </Section>
  );
}

type RuleKey = 'sources' | 'receptrons';

/** Finds a rule's JSON in its holder's definition or patch. A rule with no id is named by its position there. */
function writtenRule(model: Model, holder: Entity, key: RuleKey, name: string): unknown {
  const subject = model.subjectOf(holder);
  const [defined, patched] = [model.definitionOf(subject)?.written, model.writtenOf(subject)].map((each) =>
    itemsOf(recordOf(each)[key]),
  );
  const [, isPatch, place] = /^(patch \d+ )?#(\d+)$/.exec(name) ?? [];
  return place
    ? (isPatch ? patched : defined)[Number(place) - 1]
    : [...patched, ...defined].find((rule) => recordOf(rule).id === name);
}

export function Rules({ keys, kind, ...props }: SectionProps & { readonly kind: RuleKey }): JSX.Element {
  const { model, subject, workspace } = props;
  const reader = { world: model.world, rules: model.mission.rules };
  const holder = model.holderOf(subject);
  const own = listAt(props, kind);
  const all = kind === 'sources' ? sourcesOf(reader, holder) : receptronsOf(reader, holder);
  const inherited = all
    .map(({ holder: from, rule }) => ({ from, rule, written: writtenRule(model, from, kind, rule.name) }))
    .filter(({ from, written }) => from !== holder || (written !== undefined && !own.value.includes(written)));
  return (
    <Section title={kind === 'sources' ? 'Sources' : 'Receptrons'} count={all.length}>
      <Value form={keys[kind].form} {...own} label={kind.slice(0, -1)} />
      {inherited.map(({ from, rule, written }) => (
        <div class="item inherited" key={rule.key}>
          <div class="entry-value ruling" title={written === undefined ? undefined : JSON.stringify(written)}>
            <Told value={written ?? nameOf(model.world, rule.stimulus)} />
          </div>
          {from !== holder && <Goto workspace={workspace} subject={model.subjectOf(from)} />}
          {from === holder && <small>{subject.set === 'types' ? 'stock' : 'group'}</small>}
          {from === holder && recordOf(written).id !== undefined && (
            <Icon label={`Override ${rule.name}`} glyph="✎" act={() => own.set([...own.value, written])} />
          )}
        </div>
      ))}
    </Section>
  );
}
