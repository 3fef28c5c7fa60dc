import type { JSX } from 'preact';
import { under, valueAt } from '../../../content/edit/edit.ts';
import { changedKeys } from '../../../content/edit/merge.ts';
import { nameOfSubject, type Model, type Subject } from '../../../content/edit/model.ts';
import type { Path } from '../../../rules/language/source-context.ts';
import { Icon } from '../forms/inputs.tsx';
import { linkAt } from '../tools/link.ts';
import { fireAt } from '../tools/try.ts';
import type { Workspace } from '../workspace.ts';

export interface Props {
  readonly workspace: Workspace;
  readonly model: Model;
}

export interface SubjectProps extends Props {
  readonly subject: Subject;
}

/** Queues an edit that sets the value at a path in the subject's definition. */
export function write({ workspace, subject, model: shown }: SubjectProps, path: Path, value: unknown): void {
  const seen = valueAt(shown.writtenOf(subject), path);
  workspace.edit(`Change ${path.at(-1) ?? nameOfSubject(subject)}`, (model) => {
    const home = model.homeOf(subject);
    if (!home) throw new Error(`${nameOfSubject(subject)} belongs to a group. Change it in the group's definition.`);
    return changedKeys(under(home, ...path), seen, value);
  });
}

/** Handles a click on an item's name in a list or the graph, like a click on the item in the viewport. */
export function touch(workspace: Workspace, subject: Subject, shift: boolean): void {
  const { tool } = workspace.options;
  if (tool === 'Link' && subject.set === 'entities') linkAt(workspace, subject, shift);
  else if (tool === 'Try' && workspace.model?.boundsOf(subject)) fireAt(workspace, subject);
  else workspace.choose(subject, shift);
}

/** Shows an item's name. A click selects the item, and a double click also frames it. */
export function Goto({ workspace, subject }: Omit<SubjectProps, 'model'>): JSX.Element {
  return (
    <button
      type="button"
      class="goto"
      onClick={() => workspace.select([subject])}
      onDblClick={() => workspace.visit(subject)}
    >
      {nameOfSubject(subject)}
    </button>
  );
}

/** Shows an entry that the loader does not recognise, with a button that removes it. */
export function Stray({ name, remove }: { readonly name: string; readonly remove: () => void }): JSX.Element {
  return (
    <div class="item">
      <div class="entry-value wrong">{name}</div>
      <Icon label={`Remove ${name}`} glyph="×" act={remove} />
    </div>
  );
}
