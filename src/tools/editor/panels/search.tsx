import type { JSX } from 'preact';

/** Whether all the words of a search are in the text. */
export function matchesSearch(search: string, text: string): boolean {
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));
}

interface SearchProps {
  readonly text: string;
  readonly change: (text: string) => void;
  /** Called on Enter. */
  readonly accept?: () => void;
}

export function SearchBox({ text, change, accept }: SearchProps): JSX.Element {
  return (
    <input
      type="search"
      aria-label="Search"
      placeholder="Search"
      value={text}
      onInput={({ currentTarget }) => change(currentTarget.value)}
      onKeyDown={({ key, currentTarget }) => {
        if (key !== 'Enter') return;
        accept?.();
        currentTarget.blur();
      }}
    />
  );
}
