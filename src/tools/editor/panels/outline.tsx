import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { recordOf } from '../../../content/edit/edit.ts';
import { nameOfSubject, type Model, type Subject } from '../../../content/edit/model.ts';
import { add } from '../../../content/edit/naming.ts';
import { nounOf } from '../../../rules/language/source-context.ts';
import { Fold } from '../forms/folds.tsx';
import { touch, type Props } from './parts.tsx';
import { Search, matches } from './search.tsx';

const SETS = ['rooms', 'solids', 'places', 'entities', 'events', 'objectives'];
/** The initial definitions of the items that are added here, because they cannot be drawn or placed. */
const TEMPLATES: Readonly<Record<string, unknown>> = {
  events: { when: [{ trigger: 'start' }], effects: [] },
  objectives: { text: 'Steal something.', loot: 1 },
};
const MAX_LISTED = 200;

function kindOf(model: Model, subject: Subject): string {
  const { is, group, style, shape } = recordOf(model.definitionOf(subject)?.written);
  return [is, group, style, shape].find((each) => typeof each === 'string') ?? '';
}

/** Lists the level's items by name, including those that cannot be clicked, such as events and carried entities. */
export function Outline({ workspace, model }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const found = SETS.map((set) =>
    model
      .all(set)
      .filter(
        (subject) =>
          (model.owns(subject) || (set === 'entities' && search !== '')) &&
          matches(search, `${nameOfSubject(subject)} ${kindOf(model, subject)}`),
      ),
  );
  const listOf = (set: string, subjects: readonly Subject[]): JSX.Element => (
    <>
      {subjects.slice(0, MAX_LISTED).map((subject) => (
        <button
          type="button"
          key={subject.key}
          aria-pressed={workspace.isSelected(subject)}
          onClick={({ shiftKey }) => touch(workspace, subject, shiftKey)}
          onDblClick={() => workspace.visit(subject)}
        >
          {nameOfSubject(subject)} <small>{kindOf(model, subject)}</small>
        </button>
      ))}
      {subjects.length > MAX_LISTED && <p class="help">Search for the other {subjects.length - MAX_LISTED}.</p>}
      {set in TEMPLATES && (
        <button
          type="button"
          class="adder"
          onClick={() => workspace.make(`Add an ${nounOf(set)}`, (now) => add(now, set, nounOf(set), TEMPLATES[set]))}
        >
          + {nounOf(set)}
        </button>
      )}
    </>
  );
  const [first] = found.flat();
  return (
    <>
      <Search text={search} change={setSearch} accept={() => first && workspace.visit(first)} />
      <div class="listing">
        {SETS.map((set, index) => (
          <Fold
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
