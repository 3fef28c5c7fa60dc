/** Chromium's `navigator.keyboard`, which TypeScript's DOM library lacks. */
interface Keyboard {
  getLayoutMap?(): Promise<Iterable<readonly [code: string, character: string]>>;
  lock?(codes: readonly string[]): Promise<void>;
}

export function keyboardApi(): Keyboard | undefined {
  return (navigator as Navigator & { readonly keyboard?: Keyboard }).keyboard;
}
