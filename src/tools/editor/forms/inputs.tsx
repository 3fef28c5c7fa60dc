import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Document } from '../../../content/document.ts';
import { print } from '../../../content/edit/splices.ts';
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

type Field = HTMLInputElement | HTMLTextAreaElement;

/** What is being typed is left alone while the panels are redrawn. Escape drops it, and Shift+Enter starts a new line. */
export function Typed({ label, text, type = 'text', placeholder, commit }: TypedProps): JSX.Element {
  const field = useRef<Field | null>(null);
  // The element stays when its text changes, so that a number that is stepped by the arrows keeps the keys.
  useLayoutEffect(() => {
    if (field.current) field.current.value = text;
  }, [text]);
  const shared = {
    'aria-label': label,
    placeholder,
    ref: (element: Field | null): void => void (field.current = element ?? field.current),
    onChange: ({ currentTarget }: { currentTarget: Field }): void => {
      const { value } = currentTarget;
      // It shows what the level has, so if the edit is refused, that is the old text.
      currentTarget.value = text;
      if (value !== text && (type !== 'number' || value !== '')) commit(value);
    },
    onKeyDown: (event: KeyboardEvent & { currentTarget: Field }): void => {
      if (event.key === 'Escape') event.currentTarget.value = text;
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      event.currentTarget.blur();
    },
  };
  if (type === 'text' && (text.length > LONG || text.includes('\n')))
    return <textarea rows={Math.min(8, Math.ceil(text.length / LONG))} {...shared} />;
  if (type === 'number') return <input type="number" step="any" {...shared} />;
  return type === 'color' ? <input type="color" {...shared} /> : <input type="text" spellcheck={false} {...shared} />;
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
  const isByKeys = useRef(false);
  return (
    <select
      aria-label={label}
      class={value === undefined ? 'adder' : place < 0 ? 'wrong' : undefined}
      title={value === undefined ? undefined : helpOf?.(value)}
      value={place}
      onKeyDown={() => (isByKeys.current = true)}
      onPointerDown={() => (isByKeys.current = false)}
      onChange={({ currentTarget }) => {
        const choice = choices[Number(currentTarget.value)];
        currentTarget.value = String(place);
        // Left with the keys, a list would take the next shortcut for the first letter of another choice.
        if (!isByKeys.current) currentTarget.blur();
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
