import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

interface FoldProps {
  readonly line: ComponentChildren;
  readonly startsOpen?: boolean;
  /** Made only when it is open. */
  readonly body: () => JSX.Element;
}

/** A line to read, which a click opens for editing. */
export function Fold({ line, startsOpen = false, body }: FoldProps): JSX.Element {
  const [open, setOpen] = useState(startsOpen);
  return (
    <div class="folding">
      <button type="button" class="fold-line" aria-expanded={open} onClick={() => setOpen(!open)}>
        <span>{line}</span>
      </button>
      {open && <div class="nest">{body()}</div>}
    </div>
  );
}

interface SectionProps {
  readonly title: string;
  readonly count: number;
  readonly children: ComponentChildren;
}

export function Section({ title, count, children }: SectionProps): JSX.Element {
  return (
    <details class="section" open>
      <summary>
        {title} <small>{count}</small>
      </summary>
      {children}
    </details>
  );
}
