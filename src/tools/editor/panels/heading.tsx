// The top of the inspector: the selection's name, and the buttons that act on it.
import type { JSX } from 'preact';
import { asRecord } from '../../../content/edit/edit.ts';
import { isSameItem, nameOfItem } from '../../../content/edit/editor-model.ts';
import { addItem, validateName } from '../../../content/edit/item-edits.ts';
import { nounOf } from '../../../rules/language/source-context.ts';
import { EDITOR_COMMANDS, outlineCandidates, type EditorCommand } from '../commands.ts';
import { TextField } from '../forms/inputs.tsx';
import { SubjectButton, type EditorPanelProps, type SubjectProps } from './parts.tsx';

export function InspectorHeading(props: SubjectProps): JSX.Element {
  const { workspace, model, subject } = props;
  const name = nameOfItem(subject);
  const definition = model.definitionOf(subject);
  const { is, about } = asRecord(definition?.written);
  const parent = typeof is === 'string' ? definition?.site.scope.keys('types').get(is) : undefined;
  const anchor = model.anchorOf(subject);
  const nameField = (
    <TextField
      label="Name"
      text={name}
      validate={(wanted) => validateName(model, subject.set, wanted)}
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
            <SubjectButton workspace={workspace} subject={{ set: 'types', key: parent }} />
          </>
        )}
        {!isSameItem(anchor, subject) && (
          <>
            , brought by <SubjectButton workspace={workspace} subject={anchor} />
          </>
        )}
        {model.owns(subject) && definition?.part.kind === 'library' && `, in ${definition.part.pathInFolder}`}
        {subject.set === 'types' &&
          !model.owns(subject) &&
          `. ${typeof about === 'string' ? about : ''} Changes to a stock type are written as a patch.`}
      </p>
    </>
  );
}

export function SelectionActions({ workspace, model }: EditorPanelProps): JSX.Element {
  const { selection } = workspace;
  const isPlaced = selection.some((subject) => model.boundsOf(subject));
  const isOwn = selection.some((subject) => model.owns(model.anchorOf(subject)));
  const button = (text: string, key: string, command: EditorCommand): JSX.Element => (
    <button type="button" title={key} onClick={() => command.run(workspace)}>
      {text}
    </button>
  );
  return (
    <div class="chips">
      {isPlaced && button('Show', 'F', EDITOR_COMMANDS.frame)}
      {isPlaced && button('Turn', 'R, or Shift+R for 15°', EDITOR_COMMANDS.turn)}
      {outlineCandidates(workspace, model).length > 0 &&
        button('Edit corners', 'O. Writes it as an outline', EDITOR_COMMANDS.makeOutline)}
      {isOwn && button('Duplicate', 'Ctrl+D', EDITOR_COMMANDS.duplicate)}
      {isOwn && button('Delete', 'Delete', EDITOR_COMMANDS.remove)}
      {selection.some((subject) => model.contentsOf(subject).some(({ set }) => set === 'rooms')) && (
        <button
          type="button"
          title="C. Moving or turning a room takes along what is in it"
          aria-pressed={workspace.options.carriesContents}
          onClick={() => EDITOR_COMMANDS.carryContents.run(workspace)}
        >
          With contents
        </button>
      )}
    </div>
  );
}

export function TypeActions({ workspace, model, subject }: SubjectProps): JSX.Element {
  const name = nameOfItem(subject);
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
        onClick={() =>
          workspace.editAndSelect('Add a type', (now) => addItem(now, 'types', `New${name}`, { is: name }))
        }
      >
        New subtype
      </button>
    </div>
  );
}
