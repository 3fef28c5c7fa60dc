import type { JSX } from 'preact';
import { isSameItem, nameOfItem } from '../../../content/edit/editor-model.ts';
import { changedKeys } from '../../../content/edit/merge.ts';
import { editableKeysOf, foreignShapeKeys, inheritedValue } from '../../../content/edit/values.ts';
import { LEVEL_KEYS } from '../../../content/level/level-keys.ts';
import { NOBODY } from '../../../ecs/index.ts';
import { FormsContext } from '../forms/context.ts';
import { KeysEditor } from '../forms/keys.tsx';
import { ValueEditor } from '../forms/value.tsx';
import { InspectorHeading, SelectionActions, TypeActions } from './heading.tsx';
import { LinksSection } from './links.tsx';
import { MetasSection, RulesSection, SECTION_KEYS } from './metas-and-rules.tsx';
import { MultiInspector } from './multi-inspector.tsx';
import { NamedBy } from './named-by.tsx';
import { writeSubjectValue, type EditorPanelProps, type SubjectProps } from './parts.tsx';
import { PropertiesSection } from './properties.tsx';

/** The level's top-level keys that are settings, as opposed to sets of selectable items. */
const SETTINGS = ['name', 'about', 'use', 'overlay', 'moon', 'horizon', 'vars', 'properties', 'flavors'];

/** Edits the selection, or the level's settings if nothing is selected. */
export function Inspector(props: EditorPanelProps): JSX.Element {
  const { workspace, model } = props;
  const { selection } = workspace;
  const forms = {
    scope: model.scopeOf(selection.at(0)),
    ValueEditor,
    showError: (message: string) => workspace.showError(message),
    backUpTyping: (commit: (() => void) | undefined) => workspace.backUpTyping(commit),
  };
  return (
    <FormsContext value={forms}>
      {selection.length === 0 && <LevelSettings {...props} />}
      {selection.length === 1 && (
        <SingleInspector key={selection[0].set + selection[0].key} subject={selection[0]} {...props} />
      )}
      {selection.length > 1 && <MultiInspector {...props} />}
    </FormsContext>
  );
}

function LevelSettings({ workspace, model }: EditorPanelProps): JSX.Element {
  const whole = model.valueAt({ file: model.main, path: [] });
  const set = (value: unknown): void =>
    workspace.edit('Change the level', () => changedKeys({ file: model.main, path: [] }, whole, value));
  const apart = Object.keys(LEVEL_KEYS).filter((key) => !SETTINGS.includes(key));
  return (
    <>
      <h2>{model.main}</h2>
      <KeysEditor
        label="level"
        keys={LEVEL_KEYS}
        omit={apart}
        value={whole}
        set={set}
        inherits={(key) => (key === 'name' || key === 'about' ? { value: '', origin: 'default' } : undefined)}
      />
      <p class="help">Select something to see its keys here.</p>
    </>
  );
}

function SingleInspector(props: SubjectProps): JSX.Element {
  const { workspace, model, subject } = props;
  const keys = editableKeysOf(model, subject);
  const isHolder = model.holderOf(subject) !== NOBODY;
  const written = model.editLocationOf(subject) ? model.writtenOf(subject) : model.definitionOf(subject)?.written;
  const problems = workspace.project.problems.filter((problem) => isSameItem(model.itemAtProblem(problem), subject));
  return (
    <>
      <InspectorHeading {...props} />
      {subject.set === 'types' && <TypeActions {...props} />}
      <SelectionActions {...props} />
      {problems.map(({ severity, message }, index) => (
        <p key={index} class={`problem ${severity}`}>
          {message}
        </p>
      ))}
      {Object.keys(keys).length === 0 ? (
        <ValueEditor
          label={nameOfItem(subject)}
          form={{ is: 'anything' }}
          value={written}
          set={(value) => writeSubjectValue(props, [], value)}
        />
      ) : (
        <KeysEditor
          label={nameOfItem(subject)}
          keys={keys}
          omit={isHolder ? SECTION_KEYS : foreignShapeKeys(model, subject)}
          value={written}
          set={(value) => writeSubjectValue(props, [], value)}
          inherits={(name) => inheritedValue(model, subject, name)}
        />
      )}
      {isHolder && (
        <>
          <LinksSection {...props} />
          <PropertiesSection {...props} />
          <MetasSection keys={keys} {...props} />
          <RulesSection kind="sources" keys={keys} {...props} />
          <RulesSection kind="receptrons" keys={keys} {...props} />
        </>
      )}
      <NamedBy {...props} />
    </>
  );
}
