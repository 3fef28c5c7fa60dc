// The top of the inspector: the selection's name, and the buttons that act on it.
import type { JSX } from 'preact';
import { recordOf } from '../../../content/edit/edit.ts';
import { isSame, nameOfSubject } from '../../../content/edit/model.ts';
import { add, faultOfName } from '../../../content/edit/naming.ts';
import { nounOf } from '../../../rules/language/source-context.ts';
import { COMMANDS, type Command } from '../commands.ts';
import { Typed } from '../forms/inputs.tsx';
import { Goto, type Props, type SubjectProps } from './parts.tsx';

export function Heading(props: SubjectProps): JSX.Element {
  const { workspace, model, subject } = props;
  const name = nameOfSubject(subject);
  const definition = model.definitionOf(subject);
  const { is, about } = recordOf(definition?.written);
  const parent = typeof is === 'string' ? definition?.site.scope.keys('types').get(is) : undefined;
  const anchor = model.anchorOf(subject);
  const nameField = (
    <Typed
      label="Name"
      text={name}
      validate={(wanted) => faultOfName(model, subject.set, wanted)}
      commit={(wanted) => workspace.rename(subject, wanted)}
    />
  );
  return (
    <>
      <h2>{model.owns(subject) ? nameField : name}</h2>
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

export function Actions({ workspace, model }: Props): JSX.Element {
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

export function TypeActions({ workspace, model, subject }: SubjectProps): JSX.Element {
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
