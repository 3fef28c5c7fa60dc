import type { JSX } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import { Document } from '../../../content/document.ts';
import { printJson } from '../../../content/edit/splices.ts';
import { FormsContext, type ValueBinding } from './context.ts';

/** A text with more characters than this gets a multi-line field. */
const MAX_SINGLE_LINE = 28;

interface TextFieldProps {
  readonly label: string;
  readonly text: string;
  readonly type?: 'text' | 'number' | 'color';
  readonly placeholder?: string;
  /** Called on blur or Enter. */
  readonly commit: (text: string) => void;
  /** Returns an error message for a text that cannot be committed. Such a text stays in the field, to be corrected. */
  readonly validate?: (text: string) => string | undefined;
}

type Field = HTMLInputElement | HTMLTextAreaElement;

/** Commits the focused field and keeps the focus. Returns false if its text was rejected. */
export function commitTyping(): boolean {
  const field = document.activeElement;
  if (!field?.matches('[data-typing]')) return true;
  field.dispatchEvent(new Event('change'));
  return !field.matches('[data-typing]');
}

/** Whether any field has text that is not yet in the level. */
export const hasUncommittedText = (root: Element): boolean => root.querySelector('[data-typing]') !== null;

/**
 * A text, number or colour input whose uncommitted text survives a re-render. Escape discards that text, and
 * Shift+Enter starts a new line.
 */
export function TextField(props: TextFieldProps): JSX.Element {
  const { label, text, type = 'text', placeholder } = props;
  // The toolbar's fields have no context, because they set tool options and do not edit the level.
  const forms = useContext(FormsContext);
  const field = useRef<Field | null>(null);
  const typed = useRef<string | undefined>(undefined);
  const setTyped = (value: string | undefined): void => {
    typed.current = value;
    field.current?.toggleAttribute('data-typing', value !== undefined);
    field.current?.removeAttribute('aria-invalid');
    // With no uncommitted text the field shows the level's value, so a failed edit restores the old text.
    if (field.current && field.current.value !== (value ?? text)) field.current.value = value ?? text;
  };
  const isChange = (value: string): boolean => value !== text && (type !== 'number' || value !== '');
  const input = (value: string | undefined): void => {
    setTyped(value);
    const isValid = value !== undefined && isChange(value) && !props.validate?.(value);
    forms?.backUpTyping(isValid ? () => props.commit(value) : undefined);
  };
  const commit = (value: string | undefined): void => {
    if (value === undefined) return;
    const error = isChange(value) ? props.validate?.(value) : undefined;
    input(error ? value : undefined);
    if (error) {
      field.current?.setAttribute('aria-invalid', 'true');
      forms?.showError(error);
    } else if (isChange(value)) props.commit(value);
  };
  // The element is reused when its text changes, so that a number keeps the focus while the arrow keys step it.
  useLayoutEffect(() => setTyped(typed.current), [text]);
  // Only some browsers send `change` for a field that is removed, so commit on unmount, after the render has ended.
  const onRemoved = useRef(commit);
  onRemoved.current = commit;
  useLayoutEffect(() => () => queueMicrotask(() => onRemoved.current(typed.current)), []);
  const shared = {
    'aria-label': label,
    placeholder,
    ref: (element: Field | null): void => void (field.current = element ?? field.current),
    onInput: ({ currentTarget }: { currentTarget: Field }): void => input(currentTarget.value),
    onChange: ({ currentTarget }: { currentTarget: Field }): void => commit(currentTarget.value),
    onBlur: (): void => commit(typed.current),
    onKeyDown: (event: KeyboardEvent & { currentTarget: Field }): void => {
      if (event.key === 'Escape') input(undefined);
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      event.currentTarget.blur();
    },
  };
  if (type === 'text' && (text.length > MAX_SINGLE_LINE || text.includes('\n')))
    return <textarea rows={Math.min(8, Math.ceil(text.length / MAX_SINGLE_LINE))} {...shared} />;
  if (type === 'number') return <input type="number" step="any" {...shared} />;
  return type === 'color' ? <input type="color" {...shared} /> : <input type="text" spellcheck={false} {...shared} />;
}

interface DropdownProps {
  readonly label: string;
  readonly choices: readonly string[];
  /** If omitted, the dropdown acts as a menu, and shows its label. */
  readonly value?: string;
  readonly helpOf?: (choice: string) => string | undefined;
  readonly pick: (choice: string) => void;
}

export function Dropdown({ label, choices, value, helpOf, pick }: DropdownProps): JSX.Element {
  const place = value === undefined ? -1 : choices.indexOf(value);
  const usedKeyboard = useRef(false);
  return (
    <select
      aria-label={label}
      class={value === undefined ? 'adder' : place < 0 ? 'wrong' : undefined}
      title={value === undefined ? undefined : helpOf?.(value)}
      value={place}
      onKeyDown={() => (usedKeyboard.current = true)}
      onPointerDown={() => (usedKeyboard.current = false)}
      onChange={({ currentTarget }) => {
        const choice = choices[Number(currentTarget.value)];
        currentTarget.value = String(place);
        // If it kept the focus, the dropdown would treat the next shortcut key as type-ahead.
        if (!usedKeyboard.current) currentTarget.blur();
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

/** Edits raw JSON. It is the fallback for a value that has no editor, or that does not match its form. */
export function JsonField({ label, value, set }: ValueBinding): JSX.Element {
  const validate = (text: string): string | undefined => {
    const [problem] = new Document(label, text).problems;
    return problem && `The text in ${label} was not taken. ${problem.message}`;
  };
  const commit = (text: string): void => set(new Document(label, text).value);
  return <TextField label={label} text={printJson(value ?? null)} commit={commit} validate={validate} />;
}

export function IconButton({ label, glyph, act }: { label: string; glyph: string; act: () => void }): JSX.Element {
  return (
    <button type="button" class="icon" aria-label={label} title={label} onClick={act}>
      {glyph}
    </button>
  );
}
