import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Form } from '../../../rules/language/form.ts';
import type { Scope } from '../../../rules/language/source-context.ts';

/** A value in the level's JSON, and the function that changes it. */
export interface ValueBinding {
  /** The accessible name of the value's control. */
  readonly label: string;
  readonly value: unknown;
  readonly set: (value: unknown) => void;
}

export interface FormBinding extends ValueBinding {
  readonly form: Form;
}

/** Services for the form components. Forms nest, so they get `ValueEditor` from here to avoid an import cycle. */
interface Forms {
  readonly scope: Scope;
  readonly ValueEditor: (binding: FormBinding) => JSX.Element;
  readonly showError: (message: string) => void;
  /** See `Workspace.backUpTyping`. */
  readonly backUpTyping: (commit: (() => void) | undefined) => void;
}

export const FormsContext = createContext<Forms | undefined>(undefined);

export function useForms(): Forms {
  const forms = useContext(FormsContext);
  if (!forms) throw new Error('A form component was rendered outside the inspector, which provides FormsContext.');
  return forms;
}
