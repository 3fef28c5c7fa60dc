import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { withKeys, type Holder } from './input/key-words.ts';

/** The player whose tools `{tool:Type}` placeholders refer to. */
export const Reader = createContext<Holder | undefined>(undefined);

/** Renders a level's text, with its key placeholders drawn as key caps. */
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
