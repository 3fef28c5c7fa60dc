import type { JSX } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import { Document } from '../../../content/document.ts';
import { print } from '../../../content/edit/splices.ts';
import { FormsContext, type Slot } from './context.ts';

/** Letters. A longer text gets several lines. */
const LONG = 28;

interface TypedProps {
  readonly label: string;
  readonly text: string;
  readonly type?: 'text' | 'number' | 'color';
  readonly placeholder?: string;
  /** Called as the field is left, or at Enter. */
  readonly commit: (text: string) => void;
  /** Why a text cannot be committed. Such a text stays in the field, so that it can be corrected. */
  readonly faultOf?: (text: string) => string | undefined;
}

type Field = HTMLInputElement | HTMLTextAreaElement;

/** Commits the focused field without leaving it. Returns false if its text was refused. */
export function commitTyping(): boolean {
  const field = document.activeElement;
  if (!field?.matches('[data-typing]')) return true;
  field.dispatchEvent(new Event('change'));
  return !field.matches('[data-typing]');
}

/** Whether a field holds text that the level does not have. */
export const hasUncommittedText = (root: Element): boolean => root.querySelector('[data-typing]') !== null;

/** What is being typed is left alone while the panels are redrawn. Escape drops it, and Shift+Enter starts a new line. */
export function Typed(props: TypedProps): JSX.Element {
  const { label, text, type = 'text', placeholder } = props;
  // The toolbar's fields have no context: they set options, and not the level.
  const forms = useContext(FormsContext);
  const field = useRef<Field | null>(null);
  const typed = useRef<string | undefined>(undefined);
  const setTyped = (value: string | undefined): void => {
    typed.current = value;
    field.current?.toggleAttribute('data-typing', value !== undefined);
    field.current?.removeAttribute('aria-invalid');
    // With nothing typed it shows what the level has, so after an edit that fails, that is the old text.
    if (field.current && field.current.value !== (value ?? text)) field.current.value = value ?? text;
  };
  const isChange = (value: string): boolean => value !== text && (type !== 'number' || value !== '');
  const input = (value: string | undefined): void => {
    setTyped(value);
    const isValid = value !== undefined && isChange(value) && !props.faultOf?.(value);
    forms?.rehearse(isValid ? () => props.commit(value) : undefined);
  };
  const commit = (value: string | undefined): void => {
    if (value === undefined) return;
    const fault = isChange(value) ? props.faultOf?.(value) : undefined;
    input(fault ? value : undefined);
    if (fault) {
      field.current?.setAttribute('aria-invalid', 'true');
      forms?.refuse(fault);
    } else if (isChange(value)) props.commit(value);
  };
  // The element stays when its text changes, so that a number that is stepped by the arrows keeps the keys.
  useLayoutEffect(() => setTyped(typed.current), [text]);
  // Only some browsers send `change` for a field that is removed. The commit waits for the redraw to end.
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
  const faultOf = (text: string): string | undefined => {
    const [problem] = new Document(label, text).problems;
    return problem && `The text in ${label} was not taken. ${problem.message}`;
  };
  const commit = (text: string): void => set(new Document(label, text).value);
  return <Typed label={label} text={print(value ?? null)} commit={commit} faultOf={faultOf} />;
}

export function Icon({ label, glyph, act }: { label: string; glyph: string; act: () => void }): JSX.Element {
  return (
    <button type="button" class="icon" aria-label={label} title={label} onClick={act}>
      {glyph}
    </button>
  );
}
