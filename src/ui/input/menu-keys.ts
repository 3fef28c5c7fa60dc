import { PAUSE_KEY } from './actions.ts';

/** Simulates a key press in a menu for the gamepad. It does not trigger the action that the key is bound to. */
export function typeForMenu(key: string): void {
  const focused = document.activeElement ?? document.body;
  if (key === 'Enter' && focused instanceof HTMLButtonElement) focused.click();
  else if (key === 'Enter' && focused instanceof HTMLInputElement) focused.form?.requestSubmit();
  else {
    const event = new KeyboardEvent('keydown', { code: key, key, bubbles: true, cancelable: true });
    typedByPad.add(event);
    focused.dispatchEvent(event);
  }
}

export const typedByPad = new WeakSet<Event>();

/** Whether a form, such as the settings or the saves, may need the key to navigate, choose or type. */
export const isFormKey = (code: string): boolean => !/^(F\d|Mouse|Pad)/.test(code);

/** Whether the focused control needs the key itself, whatever it is bound to. */
export function isControlKey({ code, target }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('[type=range]')) return code.startsWith('Arrow');
  // The backquote is the overlay's key, and closes it even from the console.
  if (target.matches('input, select, textarea')) return code !== PAUSE_KEY && !/^(F\d+|Backquote)$/.test(code);
  return target.matches('.overlay button') && code === 'Enter';
}
