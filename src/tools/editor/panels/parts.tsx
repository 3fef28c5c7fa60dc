import type { JSX } from 'preact';
import { childLocation, valueAt } from '../../../content/edit/edit.ts';
import { nameOfItem, type EditorModel, type LevelItem } from '../../../content/edit/editor-model.ts';
import { changedKeys } from '../../../content/edit/merge.ts';
import type { JsonPath } from '../../../rules/language/source-context.ts';
import { IconButton } from '../forms/inputs.tsx';
import { linkAt } from '../tools/link.ts';
import { startTrialAt } from '../tools/try.ts';
import type { Workspace } from '../workspace.ts';

export interface EditorPanelProps {
  readonly workspace: Workspace;
  readonly model: EditorModel;
}

export interface SubjectProps extends EditorPanelProps {
  readonly subject: LevelItem;
}

/** Queues an edit that sets the value at a path in the subject's definition. */
export function writeSubjectValue(
  { workspace, subject, model: shown }: SubjectProps,
  path: JsonPath,
  value: unknown,
): void {
  const seen = valueAt(shown.writtenOf(subject), path);
  workspace.edit(`Change ${path.at(-1) ?? nameOfItem(subject)}`, (model) => {
    const home = model.editLocationOf(subject);
    if (!home) throw new Error(`${nameOfItem(subject)} belongs to a group. Change it in the group's definition.`);
    return changedKeys(childLocation(home, ...path), seen, value);
  });
}

/** Handles a click on an item's name in a list or the graph, like a click on the item in the viewport. */
export function clickSubject(workspace: Workspace, subject: LevelItem, shift: boolean): void {
  const { tool } = workspace.options;
  if (tool === 'Link' && subject.set === 'entities') linkAt(workspace, subject, shift);
  else if (tool === 'Try' && workspace.model?.boundsOf(subject)) startTrialAt(workspace, subject);
  else workspace.clickSelect(subject, shift);
}

/** Shows an item's name. A click selects the item, and a double click also frames it. */
export function SubjectButton({ workspace, subject }: Omit<SubjectProps, 'model'>): JSX.Element {
  return (
    <button
      type="button"
      class="goto"
      onClick={() => workspace.select([subject])}
      onDblClick={() => workspace.selectAndFrame(subject)}
    >
      {nameOfItem(subject)}
    </button>
  );
}

/** Shows an entry that the loader does not recognise, with a button that removes it. */
export function UnknownEntry({ name, remove }: { readonly name: string; readonly remove: () => void }): JSX.Element {
  return (
    <div class="item">
      <div class="entry-value wrong">{name}</div>
      <IconButton label={`Remove ${name}`} glyph="×" act={remove} />
    </div>
  );
}
