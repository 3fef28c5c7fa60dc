import { createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { expandKeyPlaceholders, type ToolOwner } from './input/key-placeholders.ts';

/** The player whose tools `{tool:Type}` placeholders refer to. */
export const ToolOwnerContext = createContext<ToolOwner | undefined>(undefined);

/** Renders a level's text, with its key placeholders drawn as key caps. */
export function LevelText({ text }: { readonly text: string }): JSX.Element {
  const parts = expandKeyPlaceholders(text, useContext(ToolOwnerContext));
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
