import type { JSX } from 'preact';
import { changedKeys } from '../../../content/edit/merge.ts';
import { isSame, nameOfSubject } from '../../../content/edit/model.ts';
import { inheritedBy, keysOf } from '../../../content/edit/values.ts';
import { LEVEL_KEYS } from '../../../content/schema/level-keys.ts';
import { NOBODY } from '../../../ecs/index.ts';
import { FormsContext } from '../forms/context.ts';
import { KeysEditor } from '../forms/keys.tsx';
import { Value } from '../forms/value.tsx';
import { Actions, Heading, TypeActions } from './heading.tsx';
import { Links } from './links.tsx';
import { Many } from './many.tsx';
import { NamedBy } from './named-by.tsx';
import { write, type Props, type SubjectProps } from './parts.tsx';
import { Properties } from './properties.tsx';
import { Metas, Rules, TRAITS } from './traits.tsx';

/** The level's top-level keys that are settings, as opposed to sets of selectable items. */
const SETTINGS = ['name', 'about', 'use', 'overlay', 'moon', 'vars', 'properties', 'flavors'];

/** Edits the selection, or the level's settings if nothing is selected. */
export function Inspector(props: Props): JSX.Element {
  const { workspace, model } = props;
  const { selection } = workspace;
  const forms = {
    scope: model.scopeOf(selection.at(0)),
    ValueEditor: Value,
    showError: (message: string) => workspace.tell(message),
    backUpTyping: (commit: (() => void) | undefined) => workspace.rehearse(commit),
  };
  return (
    <FormsContext value={forms}>
      {selection.length === 0 && <LevelSettings {...props} />}
      {selection.length === 1 && (
        <SingleInspector key={selection[0].set + selection[0].key} subject={selection[0]} {...props} />
      )}
      {selection.length > 1 && <Many {...props} />}
    </FormsContext>
  );
}

function LevelSettings({ workspace, model }: Props): JSX.Element {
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
        apart={apart}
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
  const keys = keysOf(model, subject);
  const isHolder = model.holderOf(subject) !== NOBODY;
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
          inherits={(name) => inheritedBy(model, subject, name)}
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
      <NamedBy {...props} />
    </>
  );
}
