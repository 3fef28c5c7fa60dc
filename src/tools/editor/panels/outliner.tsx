import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { asRecord } from '../../../content/edit/edit.ts';
import { nameOfItem, type EditorModel, type LevelItem } from '../../../content/edit/editor-model.ts';
import { addItem } from '../../../content/edit/item-edits.ts';
import { nounOf } from '../../../rules/language/source-context.ts';
import { Collapsible } from '../forms/collapsible.tsx';
import { clickSubject, type EditorPanelProps } from './parts.tsx';
import { SearchBox, matchesSearch } from './search.tsx';

const SETS = ['rooms', 'solids', 'places', 'entities', 'events', 'objectives'];
/** The initial definitions of the items that are added here, because they cannot be drawn or placed. */
const TEMPLATES: Readonly<Record<string, unknown>> = {
  events: { when: [{ trigger: 'start' }], effects: [] },
  objectives: { text: 'Steal something.', loot: 1 },
};
const MAX_LISTED = 200;

function kindOf(model: EditorModel, subject: LevelItem): string {
  const { is, group, style, shape } = asRecord(model.definitionOf(subject)?.written);
  return [is, group, style, shape].find((each) => typeof each === 'string') ?? '';
}

/** Lists the level's items by name, including those that cannot be clicked, such as events and carried entities. */
export function Outliner({ workspace, model }: EditorPanelProps): JSX.Element {
  const [search, setSearch] = useState('');
  const found = SETS.map((set) =>
    model
      .all(set)
      .filter(
        (subject) =>
          (model.owns(subject) || (set === 'entities' && search !== '')) &&
          matchesSearch(search, `${nameOfItem(subject)} ${kindOf(model, subject)}`),
      ),
  );
  const listOf = (set: string, subjects: readonly LevelItem[]): JSX.Element => (
    <>
      {subjects.slice(0, MAX_LISTED).map((subject) => (
        <button
          type="button"
          key={subject.key}
          aria-pressed={workspace.isSelected(subject)}
          onClick={({ shiftKey }) => clickSubject(workspace, subject, shiftKey)}
          onDblClick={() => workspace.selectAndFrame(subject)}
        >
          {nameOfItem(subject)} <small>{kindOf(model, subject)}</small>
        </button>
      ))}
      {subjects.length > MAX_LISTED && <p class="help">Search for the other {subjects.length - MAX_LISTED}.</p>}
      {set in TEMPLATES && (
        <button
          type="button"
          class="adder"
          onClick={() =>
            workspace.editAndSelect(`Add an ${nounOf(set)}`, (now) => addItem(now, set, nounOf(set), TEMPLATES[set]))
          }
        >
          + {nounOf(set)}
        </button>
      )}
    </>
  );
  const [first] = found.flat();
  return (
    <>
      <SearchBox text={search} change={setSearch} accept={() => first && workspace.selectAndFrame(first)} />
      <div class="listing">
        {SETS.map((set, index) => (
          <Collapsible
            key={`${set} ${search !== ''}`}
            line={
              <>
                <b>{set}</b> <small>{found[index].length}</small>
              </>
            }
            startsOpen={search !== '' || found[index].length < 12}
            body={() => listOf(set, found[index])}
          />
        ))}
      </div>
    </>
  );
}
