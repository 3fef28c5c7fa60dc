import type { JSX } from 'preact';
import { withKey } from '../../../content/edit/edit.ts';
import { endOf, link, openFlavors, setLinks, strayLinks, unlink, writtenLinks } from '../../../content/edit/linking.ts';
import { isSame, nameOfSubject, type Subject } from '../../../content/edit/model.ts';
import { keysOfFields } from '../../../content/schema/keys.ts';
import type { Flavor } from '../../../ecs/index.ts';
import { isRecord } from '../../../rules/language/source-context.ts';
import { colourOfName } from '../../drawing/palette.ts';
import { namesIn } from '../../forms.ts';
import { Fold, Section } from '../forms/folds.tsx';
import { Icon, Pick } from '../forms/inputs.tsx';
import { KeysEditor } from '../forms/keys.tsx';
import { tell } from '../forms/wording.ts';
import { Goto, Stray, type SubjectProps } from './parts.tsx';

interface ListedLink {
  readonly name: string;
  readonly flavor: Flavor;
  readonly source: Subject;
  readonly destination: Subject;
}

/** Lists incoming and outgoing links. Whichever end is inspected, a link is edited in its source's definition. */
export function Links(props: SubjectProps): JSX.Element {
  const { workspace, model, subject } = props;
  const holder = model.holderOf(subject);
  const flavors = openFlavors(model);
  const { flavor: chosen } = workspace.options;
  const listed = [...flavors].flatMap(([name, flavor]): ListedLink[] => {
    const links = model.world.links(flavor);
    return [...new Set([...links.from(holder), ...links.to(holder)])].map((each) => ({
      name,
      flavor,
      source: model.subjectOf(links.source(each)),
      destination: model.subjectOf(links.destination(each)),
    }));
  });
  const linkTo = (name: string): void => {
    const destination = { set: subject.set, key: model.mission.scope.keys(subject.set).get(name) ?? name };
    workspace.edit(`Link by ${chosen}`, (now) => link(now, chosen, subject, destination));
  };
  const drop = (flavor: string, index: number): void =>
    workspace.edit('Unlink', (now) =>
      setLinks(now, subject, flavor, writtenLinks(now, subject, flavor).toSpliced(index, 1)),
    );
  return (
    <Section title="Links" count={listed.length}>
      {strayLinks(model, subject).map(({ flavor, index, end }) => (
        <Stray key={flavor + index} name={`${flavor} → ${tell(end)}`} remove={() => drop(flavor, index)} />
      ))}
      {listed.map((each, index) => (
        <LinkRow key={index} listed={each} {...props} />
      ))}
      <div class="inline">
        <Pick
          label="Flavor"
          choices={[...flavors.keys()].toSorted()}
          value={chosen}
          helpOf={(name) => flavors.get(name)?.help}
          pick={(flavor) => workspace.set({ flavor })}
        />
        <Pick label="link to" choices={namesIn(model.mission.scope, subject.set)} pick={linkTo} />
      </div>
    </Section>
  );
}

function LinkRow({ workspace, model, subject, listed }: SubjectProps & { readonly listed: ListedLink }): JSX.Element {
  const { name, flavor, source, destination } = listed;
  const isOutgoing = isSame(source, subject);
  const list = writtenLinks(model, source, name);
  const index = list.findIndex((each) => endOf(each) === nameOfSubject(destination));
  const written = list[index];
  const setData = (value: unknown): void => {
    const isBare = Object.keys(withKey(value, 'to', undefined)).length === 0;
    workspace.edit('Change a link', (now) =>
      setLinks(now, source, name, list.with(index, isBare ? endOf(value) : value)),
    );
  };
  const keys = keysOfFields(flavor.specs);
  const data = (): JSX.Element => (
    <KeysEditor
      label={name}
      keys={keys}
      apart={['to']}
      value={isRecord(written) ? written : { to: written }}
      set={setData}
      inherits={(key) => ({ value: keys[key].fallback, origin: 'default' })}
    />
  );
  const title = (
    <span style={{ color: colourOfName(name) }}>
      {name} {isOutgoing ? '→' : '←'}
    </span>
  );
  return (
    <div class="item">
      <div class="entry-value">
        {index >= 0 && flavor.fields.length > 0 ? <Fold line={title} body={data} /> : title}
      </div>
      <Goto workspace={workspace} subject={isOutgoing ? destination : source} />
      {index >= 0 && (
        <Icon
          label={`Unlink ${nameOfSubject(isOutgoing ? destination : source)}`}
          glyph="×"
          act={() => workspace.edit('Unlink', (now) => unlink(now, name, source, destination))}
        />
      )}
    </div>
  );
}
