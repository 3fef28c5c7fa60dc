import type { JSX } from 'preact';
import { withKey } from '../../../content/edit/edit.ts';
import { isSameItem, nameOfItem, type LevelItem } from '../../../content/edit/editor-model.ts';
import {
  addLink,
  brokenLinks,
  linkTargetOf,
  removeLink,
  setLinks,
  writableFlavors,
  writtenLinks,
} from '../../../content/edit/linking.ts';
import { keysOfFields } from '../../../content/level/key-builders.ts';
import type { Flavor } from '../../../ecs/index.ts';
import { isRecord } from '../../../rules/language/source-context.ts';
import { colourOfName } from '../../drawing/palette.ts';
import { namesIn } from '../../forms.ts';
import { Collapsible, InspectorSection } from '../forms/collapsible.tsx';
import { Dropdown, IconButton } from '../forms/inputs.tsx';
import { KeysEditor } from '../forms/keys.tsx';
import { summariseValue } from '../forms/summarise.ts';
import { SubjectButton, UnknownEntry, type SubjectProps } from './parts.tsx';

interface ListedLink {
  readonly name: string;
  readonly flavor: Flavor;
  readonly source: LevelItem;
  readonly destination: LevelItem;
}

/** Lists incoming and outgoing links. Whichever end is inspected, a link is edited in its source's definition. */
export function LinksSection(props: SubjectProps): JSX.Element {
  const { workspace, model, subject } = props;
  const holder = model.holderOf(subject);
  const flavors = writableFlavors(model);
  const { flavor: chosen } = workspace.options;
  const listed = [...flavors].flatMap(([name, flavor]): ListedLink[] => {
    const links = model.world.links(flavor);
    return [...new Set([...links.from(holder), ...links.to(holder)])].map((each) => ({
      name,
      flavor,
      source: model.itemOf(links.source(each)),
      destination: model.itemOf(links.destination(each)),
    }));
  });
  const linkTo = (name: string): void => {
    const destination = { set: subject.set, key: model.mission.scope.keys(subject.set).get(name) ?? name };
    workspace.edit(`Link by ${chosen}`, (now) => addLink(now, chosen, subject, destination));
  };
  const drop = (flavor: string, index: number): void =>
    workspace.edit('Unlink', (now) =>
      setLinks(now, subject, flavor, writtenLinks(now, subject, flavor).toSpliced(index, 1)),
    );
  return (
    <InspectorSection title="Links" count={listed.length}>
      {brokenLinks(model, subject).map(({ flavor, index, end }) => (
        <UnknownEntry
          key={flavor + index}
          name={`${flavor} → ${summariseValue(end)}`}
          remove={() => drop(flavor, index)}
        />
      ))}
      {listed.map((each, index) => (
        <LinkRow key={index} listed={each} {...props} />
      ))}
      <div class="inline">
        <Dropdown
          label="Flavor"
          choices={[...flavors.keys()].toSorted()}
          value={chosen}
          helpOf={(name) => flavors.get(name)?.help}
          pick={(flavor) => workspace.setOptions({ flavor })}
        />
        <Dropdown label="link to" choices={namesIn(model.mission.scope, subject.set)} pick={linkTo} />
      </div>
    </InspectorSection>
  );
}

function LinkRow({ workspace, model, subject, listed }: SubjectProps & { readonly listed: ListedLink }): JSX.Element {
  const { name, flavor, source, destination } = listed;
  const isOutgoing = isSameItem(source, subject);
  const list = writtenLinks(model, source, name);
  const index = list.findIndex((each) => linkTargetOf(each) === nameOfItem(destination));
  const written = list[index];
  const setData = (value: unknown): void => {
    const isBare = Object.keys(withKey(value, 'to', undefined)).length === 0;
    workspace.edit('Change a link', (now) =>
      setLinks(now, source, name, list.with(index, isBare ? linkTargetOf(value) : value)),
    );
  };
  const keys = keysOfFields(flavor.specs);
  const data = (): JSX.Element => (
    <KeysEditor
      label={name}
      keys={keys}
      omit={['to']}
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
        {index >= 0 && flavor.fields.length > 0 ? <Collapsible line={title} body={data} /> : title}
      </div>
      <SubjectButton workspace={workspace} subject={isOutgoing ? destination : source} />
      {index >= 0 && (
        <IconButton
          label={`Unlink ${nameOfItem(isOutgoing ? destination : source)}`}
          glyph="×"
          act={() => workspace.edit('Unlink', (now) => removeLink(now, name, source, destination))}
        />
      )}
    </div>
  );
}
