import type { JSX } from 'preact';
import { print } from '../../../content/edit/splices.ts';
import { Document } from '../../../content/document.ts';
import { useForms, type Slot } from './context.ts';

/** Letters. A longer text gets several lines. */
const LONG = 28;

interface TypedProps {
  readonly label: string;
  readonly text: string;
  readonly type?: 'text' | 'number' | 'color';
  readonly placeholder?: string;
  /** Called as the field is left, or at Enter. */
  readonly commit: (text: string) => void;
}

/** What is being typed is left alone while the panels are redrawn. */
export function Typed({ label, text, type = 'text', placeholder, commit }: TypedProps): JSX.Element {
  const shared = {
    'aria-label': label,
    defaultValue: text,
    placeholder,
    onChange: ({ currentTarget }: { currentTarget: HTMLInputElement | HTMLTextAreaElement }): void => {
      const { value } = currentTarget;
      // It shows what the level has, so if the edit is refused, that is the old text.
      currentTarget.value = text;
      if (value !== text && (type !== 'number' || value !== '')) commit(value);
    },
  };
  if (type === 'text' && (text.length > LONG || text.includes('\n')))
    return <textarea key={text} rows={Math.min(8, Math.ceil(text.length / LONG))} {...shared} />;
  if (type === 'number') return <input key={text} type="number" step="any" {...shared} />;
  return type === 'color' ? (
    <input key={text} type="color" {...shared} />
  ) : (
    <input key={text} type="text" spellcheck={false} {...shared} />
  );
}

interface PickProps {
  readonly label: string;
  readonly choices: readonly string[];
  /** Left out, the list is a menu, which shows its label. */
  readonly value?: string;
  readonly helpOf?: (choice: string) => string | undefined;
  readonly pick: (choice: string) => void;
}

export function Pick({ label, choices, value, helpOf, pick }: PickProps): JSX.Element {
  const place = value === undefined ? -1 : choices.indexOf(value);
  return (
    <select
      aria-label={label}
      class={value === undefined ? 'adder' : place < 0 ? 'wrong' : undefined}
      title={value === undefined ? undefined : helpOf?.(value)}
      value={place}
      onChange={({ currentTarget }) => {
        const choice = choices[Number(currentTarget.value)];
        currentTarget.value = String(place);
        pick(choice);
      }}
    >
      {place < 0 && (
        <option value={-1} disabled>
          {value ?? `+ ${label}`}
        </option>
      )}
      {choices.map((choice, index) => (
        <option key={choice} value={index} title={helpOf?.(choice)}>
          {choice === '' ? '(none)' : choice}
        </option>
      ))}
    </select>
  );
}

/** For what has no editor of its own, or is not what its form asks for. */
export function Json({ label, value, set }: Slot): JSX.Element {
  const { refuse } = useForms();
  const commit = (text: string): void => {
    const { value: parsed, problems } = new Document(label, text);
    if (problems.length > 0) refuse(`${text} was not taken. ${problems[0].message}`);
    else set(parsed);
  };
  return <Typed label={label} text={print(value ?? null)} commit={commit} />;
}

export function Icon({ label, glyph, act }: { label: string; glyph: string; act: () => void }): JSX.Element {
  return (
    <button type="button" class="icon" aria-label={label} title={label} onClick={act}>
      {glyph}
    </button>
  );
}
