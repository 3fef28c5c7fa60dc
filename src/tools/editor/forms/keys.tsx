import type { ComponentChildren, JSX } from 'preact';
import { asRecord, valueAt, withKey } from '../../../content/edit/edit.ts';
import type { Form, Keys } from '../../../rules/language/form.ts';
import { namesIn } from '../../forms.ts';
import { useForms, type FormBinding, type ValueBinding } from './context.ts';
import { defaultForForm, defaultForKey } from './defaults.ts';
import { Dropdown, IconButton, TextField } from './inputs.tsx';

const ANYTHING: Form = { is: 'anything' };

interface RowProps extends FormBinding {
  readonly help?: string;
  /** Where an inherited value comes from. Editing the value overrides it. */
  readonly origin?: string;
  /** Removes the value that is written here. */
  readonly reset?: () => void;
  /** Extra buttons. */
  readonly children?: ComponentChildren;
}

/** One row of the inspector: a name, the value's editor, its origin and a reset button. */
export function FormRow({ help, origin, reset, children, ...binding }: RowProps): JSX.Element {
  const { ValueEditor } = useForms();
  return (
    <div class={origin === undefined ? 'entry' : 'entry inherited'}>
      <span class="entry-name" title={help}>
        {binding.label}
      </span>
      <div class="entry-value">
        <ValueEditor {...binding} />
      </div>
      {origin !== undefined && <small title={`From ${origin}`}>{origin}</small>}
      {children}
      {reset && <IconButton label={`Reset ${binding.label}`} glyph="×" act={reset} />}
    </div>
  );
}

interface KeysProps extends ValueBinding {
  readonly keys: Keys;
  /** Keys that are edited elsewhere. */
  readonly omit?: readonly string[];
  /** The value and origin of an omitted key. Optional keys with no such value are offered in a menu. */
  readonly inherits?: (name: string) => { readonly value: unknown; readonly origin: string } | undefined;
}

/** Edits an object with declared keys, as one row for each key. */
export function KeysEditor({ keys, value, set, omit = [], inherits }: KeysProps): JSX.Element {
  const { scope } = useForms();
  const names = [...new Set([...Object.keys(keys), ...Object.keys(asRecord(value))])].filter(
    (name) => !omit.includes(name),
  );
  const isShown = (name: string): boolean =>
    valueAt(value, [name]) !== undefined || !keys[name].optional || inherits?.(name) !== undefined;
  const addable = names.filter((name) => !isShown(name));
  const setKey = (name: string, to: unknown): void => set(withKey(value, name, to));
  return (
    <>
      {names.filter(isShown).map((name) => {
        const [key, own] = [Object.hasOwn(keys, name) ? keys[name] : undefined, valueAt(value, [name])];
        const inherited = own === undefined ? inherits?.(name) : undefined;
        return (
          <FormRow
            key={name}
            label={name}
            form={key?.form ?? ANYTHING}
            help={key?.help}
            value={inherited ? inherited.value : own}
            origin={inherited?.origin}
            set={(to) => setKey(name, to)}
            reset={own !== undefined && (!key || key.optional) ? () => setKey(name, undefined) : undefined}
          />
        );
      })}
      {addable.length > 0 && (
        <Dropdown
          label="key"
          choices={addable}
          helpOf={(name) => keys[name].help}
          pick={(name) => setKey(name, defaultForKey(scope, keys[name]))}
        />
      )}
    </>
  );
}

/** Edits an object whose keys the modder chooses. */
export function TableEditor({
  label,
  of,
  names,
  value,
  set,
}: ValueBinding & { of: Form; names?: string }): JSX.Element {
  const { scope } = useForms();
  const add = (name: string): void => set(withKey(value, name, valueAt(value, [name]) ?? defaultForForm(scope, of)));
  return (
    <div class="nest">
      {Object.entries(asRecord(value)).map(([name, each]) => (
        <FormRow
          key={name}
          label={name}
          form={of}
          value={each}
          set={(to) => set(withKey(value, name, to))}
          reset={() => set(withKey(value, name, undefined))}
        />
      ))}
      {names ? (
        <Dropdown label="name" choices={namesIn(scope, names)} pick={add} />
      ) : (
        <TextField label={`New name in ${label}`} text="" placeholder={`+ name in ${label}`} commit={add} />
      )}
    </div>
  );
}
