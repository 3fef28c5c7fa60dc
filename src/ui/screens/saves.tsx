import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useArrows } from './arrow-focus.ts';
import { Divider } from './divider.tsx';
import { SaveRow } from './save-row.tsx';
import { MAX_TITLE_LENGTH, type SaveActions, type Screen } from './screen.ts';
import './saves.css';

type Props = Extract<Screen, { kind: 'saves' }>;

export function Saves({ cards, error, warning, suggestion, actions }: Props): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  useArrows(root, actions.close);
  // Set the focus when the screen opens, and again when the focused save has been deleted.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) root.current?.querySelector<HTMLElement>('input, button')?.focus();
  }, [cards]);

  return (
    <section class="screen saves" aria-label="Saves" ref={root}>
      <h1>Saves</h1>
      <Divider />
      {suggestion !== undefined && <SaveAsForm {...{ cards, suggestion, actions }} />}
      <div class="list">
        {error && <p class="fault">{error}</p>}
        {!error && cards.length === 0 && <p class="aside">Nothing is saved yet.</p>}
        {warning && cards.length > 0 && <p class="aside">{warning}</p>}
        <ol>
          {cards.map((card) => (
            <SaveRow key={card.slot} card={card} actions={actions} />
          ))}
        </ol>
      </div>
      <div class="menu" data-row>
        <button type="button" onClick={actions.close}>
          Back
        </button>
        <button type="button" onClick={() => chooser.current?.click()}>
          Import a file
        </button>
        {suggestion !== undefined && (
          <button type="button" onClick={actions.exportGame}>
            Export this game
          </button>
        )}
        <input
          hidden
          type="file"
          accept=".lampsave"
          ref={chooser}
          onChange={({ currentTarget }) => {
            for (const file of currentTarget.files ?? []) actions.importFile(file);
            // Clear the input, or choosing the same file again would fire no event.
            currentTarget.value = '';
          }}
        />
      </div>
    </section>
  );
}

function SaveAsForm(props: { cards: Props['cards']; suggestion: string; actions: SaveActions }): JSX.Element {
  const [typed, setTyped] = useState('');
  const title = typed.trim() || props.suggestion;
  const taken = props.cards.some((card) => card.kind === 'named' && card.title === title);
  return (
    <form
      class="menu"
      data-row
      onSubmit={(event) => {
        event.preventDefault();
        props.actions.saveAs(title);
        setTyped('');
      }}
    >
      <input
        aria-label="Name"
        placeholder={props.suggestion}
        maxLength={MAX_TITLE_LENGTH}
        spellcheck={false}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <button type="submit">{taken ? 'Save over it' : 'Save'}</button>
    </form>
  );
}
