import type { JSX } from 'preact';
import { recordOf, valueAt } from '../../../content/edit/edit.ts';
import { isSame, nameOfSubject, type Model, type Subject } from '../../../content/edit/model.ts';
import { add, faultOfName, rename } from '../../../content/edit/naming.ts';
import { LEVEL_KEYS } from '../../../content/schema/level-keys.ts';
import { CHANGE_KEYS } from '../../../content/schema/trait-keys.ts';
import type { Keys } from '../../../rules/language/form.ts';
import { nounOf } from '../../../rules/language/site.ts';
import { nameOfKey } from '../../../rules/names.ts';
import { COMMANDS, type Command } from '../commands.ts';
import { FormsContext } from '../forms/context.ts';
import { Typed } from '../forms/inputs.tsx';
import { KeysEditor } from '../forms/keys.tsx';
import { Value } from '../forms/value.tsx';
import { Links, UsedBy } from './links.tsx';
import { Goto, write, type Props, type SubjectProps } from './parts.tsx';
import { Properties } from './properties.tsx';
import { Metas, Rules } from './traits.tsx';

/** Each has a section of its own. */
const TRAITS = ['with', 'without', 'props', 'sources', 'receptrons', 'links'];
/** The keys of a level that are no sets of things to select. */
const SETTINGS = ['name', 'about', 'use', 'overlay', 'moon', 'vars', 'properties', 'flavors'];
const MOST_LISTED = 60;

export function Inspector(props: Props): JSX.Element {
  const { workspace, model } = props;
  const { selection } = workspace;
  const forms = { scope: model.scopeOf(selection.at(0)), Value, refuse: (why: string) => workspace.tell(why) };
  return (
    <FormsContext value={forms}>
      {selection.length === 0 && <LevelSettings {...props} />}
      {selection.length === 1 && <One key={selection[0].set + selection[0].key} subject={selection[0]} {...props} />}
      {selection.length > 1 && <Many {...props} />}
    </FormsContext>
  );
}

function LevelSettings({ workspace, model }: Props): JSX.Element {
  const whole = model.valueAt({ file: model.main, path: [] });
  const set = (value: unknown): void =>
    workspace.edit('Change the level', () => [{ file: model.main, path: [], value }]);
  const apart = Object.keys(LEVEL_KEYS).filter((key) => !SETTINGS.includes(key));
  return (
    <>
      <h2>{model.main}</h2>
      <KeysEditor
        label="level"
        keys={LEVEL_KEYS}
        apart={apart}
        value={whole}
        set={set}
        inherits={(key) => (key === 'name' || key === 'about' ? { value: '', origin: 'default' } : undefined)}
      />
      <p class="help">Select something to see its keys here.</p>
    </>
  );
}

function Actions({ workspace, model }: Props): JSX.Element {
  const { selection } = workspace;
  const isPlaced = selection.some((subject) => model.boundsOf(subject));
  const isOwn = selection.some((subject) => model.owns(model.anchorOf(subject)));
  const button = (text: string, key: string, command: Command): JSX.Element => (
    <button type="button" title={key} onClick={() => command.run(workspace)}>
      {text}
    </button>
  );
  return (
    <div class="chips">
      {isPlaced && button('Show', 'F', COMMANDS.frame)}
      {isPlaced && button('Turn', 'R, or Shift+R for 15°', COMMANDS.turn)}
      {isOwn && button('Duplicate', 'Ctrl+D', COMMANDS.duplicate)}
      {isOwn && button('Delete', 'Delete', COMMANDS.remove)}
    </div>
  );
}

function Many(props: Props): JSX.Element {
  const { workspace } = props;
  const { selection } = workspace;
  return (
    <>
      <h2>{selection.length} selected</h2>
      <Actions {...props} />
      <div class="chips">
        {selection.slice(0, MOST_LISTED).map((subject) => (
          <Goto key={subject.set + subject.key} workspace={workspace} subject={subject} />
        ))}
        {selection.length > MOST_LISTED && '…'}
      </div>
    </>
  );
}

function keysOf(model: Model, subject: Subject): Keys {
  const { form } = LEVEL_KEYS[subject.set];
  if (model.holderOf(subject) && !model.owns(subject)) return CHANGE_KEYS;
  return form.is === 'table' && form.of.is === 'keys' ? form.of.keys : {};
}

/** What a key that is left out comes to: in a room, what its style gives, and else its default. */
function inheritedBy(
  model: Model,
  { set, key }: Subject,
  keys: Keys,
  name: string,
): { value: unknown; origin: string } | undefined {
  const { rooms, solids } = model.mission.terrain;
  const room = set === 'rooms' ? rooms.all.find(({ id }) => id === key) : undefined;
  const built = valueAt(room ?? (set === 'solids' ? solids.find(({ id }) => id === key) : undefined), [name]);
  const { fallback, form } = keys[name];
  if (fallback !== undefined) return { value: fallback, origin: 'default' };
  if (built === undefined) return undefined;
  const origin = !room ? 'its room' : name === 'style' ? 'default' : nameOfKey(room.style);
  return { value: form.is === 'name' && typeof built === 'string' ? nameOfKey(built) : built, origin };
}

function Heading(props: SubjectProps): JSX.Element {
  const { workspace, model, subject } = props;
  const name = nameOfSubject(subject);
  const definition = model.definitionOf(subject);
  const { is, about } = recordOf(definition?.written);
  const parent = typeof is === 'string' ? definition?.site.scope.keys('types').get(is) : undefined;
  const anchor = model.anchorOf(subject);
  const renameTo = (wanted: string): void => {
    const fault = faultOfName(model, subject.set, wanted);
    if (fault) workspace.tell(fault);
    else workspace.make('Rename', (now) => rename(now, subject, wanted));
  };
  return (
    <>
      <h2>{model.owns(subject) ? <Typed label="Name" text={name} commit={renameTo} /> : name}</h2>
      <p class="help">
        {nounOf(subject.set)}
        {parent && (
          <>
            {' '}
            {subject.set === 'types' ? 'under' : 'of type'}{' '}
            <Goto workspace={workspace} subject={{ set: 'types', key: parent }} />
          </>
        )}
        {!isSame(anchor, subject) && (
          <>
            , brought by <Goto workspace={workspace} subject={anchor} />
          </>
        )}
        {model.owns(subject) && definition?.part.kind === 'library' && `, in ${definition.part.inner}`}
        {subject.set === 'types' &&
          !model.owns(subject) &&
          `. ${typeof about === 'string' ? about : ''} Changes to a stock type are written as a patch.`}
      </p>
    </>
  );
}

function TypeActions({ workspace, model, subject }: SubjectProps): JSX.Element {
  const name = nameOfSubject(subject);
  const instances = model
    .all('entities')
    .filter((each) => model.world.is(model.holderOf(each), model.holderOf(subject)));
  return (
    <div class="chips">
      <button type="button" disabled={instances.length === 0} onClick={() => workspace.select(instances)}>
        Select {instances.length} {instances.length === 1 ? 'instance' : 'instances'}
      </button>
      <button
        type="button"
        onClick={() => workspace.make('Add a type', (now) => add(now, 'types', `New${name}`, { is: name }))}
      >
        New subtype
      </button>
    </div>
  );
}

function One(props: SubjectProps): JSX.Element {
  const { workspace, model, subject } = props;
  const keys = keysOf(model, subject);
  const isHolder = model.holderOf(subject) !== 0;
  const written = model.homeOf(subject) ? model.writtenOf(subject) : model.definitionOf(subject)?.written;
  const problems = workspace.project.problems.filter((problem) => isSame(model.culpritOf(problem), subject));
  return (
    <>
      <Heading {...props} />
      {subject.set === 'types' && <TypeActions {...props} />}
      <Actions {...props} />
      {problems.map(({ severity, message }, index) => (
        <p key={index} class={`problem ${severity}`}>
          {message}
        </p>
      ))}
      {Object.keys(keys).length === 0 ? (
        <Value
          label={nameOfSubject(subject)}
          form={{ is: 'anything' }}
          value={written}
          set={(value) => write(props, [], value)}
        />
      ) : (
        <KeysEditor
          label={nameOfSubject(subject)}
          keys={keys}
          apart={isHolder ? TRAITS : []}
          value={written}
          set={(value) => write(props, [], value)}
          inherits={(name) => inheritedBy(model, subject, keys, name)}
        />
      )}
      {isHolder && (
        <>
          <Links {...props} />
          <Properties {...props} />
          <Metas keys={keys} {...props} />
          <Rules kind="sources" keys={keys} {...props} />
          <Rules kind="receptrons" keys={keys} {...props} />
        </>
      )}
      <UsedBy {...props} />
    </>
  );
}
