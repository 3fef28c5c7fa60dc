import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Form } from '../../../rules/language/form.ts';
import type { Scope } from '../../../rules/language/source-context.ts';

/** A written value, and the way to change it. */
export interface Slot {
  /** For those who cannot see where it stands. */
  readonly label: string;
  readonly value: unknown;
  readonly set: (value: unknown) => void;
}

export interface FormSlot extends Slot {
  readonly form: Form;
}

/** Forms hold one another, so each gets the editor of any form from here. */
interface Forms {
  readonly scope: Scope;
  readonly Value: (slot: FormSlot) => JSX.Element;
  readonly refuse: (why: string) => void;
  /** See `Workspace.rehearse`. */
  readonly rehearse: (commit: (() => void) | undefined) => void;
}

export const FormsContext = createContext<Forms | undefined>(undefined);

export function useForms(): Forms {
  const forms = useContext(FormsContext);
  if (!forms) throw new Error('A form is shown outside the inspector.');
  return forms;
}
