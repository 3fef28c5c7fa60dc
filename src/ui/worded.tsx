import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { withKeys, type Holder } from './input/key-words.ts';

/** Whose tools a text speaks of. */
export const Reader = createContext<Holder | undefined>(undefined);

/** A level's text, with the keys that it names. */
export function Worded({ text }: { readonly text: string }): JSX.Element {
  const parts = withKeys(text, useContext(Reader));
  return (
    <>
      {parts.map((part, place) =>
        typeof part === 'string' ? (
          part
        ) : (
          <kbd key={place} class="word">
            {part.key}
          </kbd>
        ),
      )}
    </>
  );
}
