import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

interface CollapsibleProps {
  readonly line: ComponentChildren;
  readonly startsOpen?: boolean;
  /** Called only while the body is expanded. */
  readonly body: () => JSX.Element;
}

/** A summary line that expands on a click. */
export function Collapsible({ line, startsOpen = false, body }: CollapsibleProps): JSX.Element {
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

export function InspectorSection({ title, count, children }: SectionProps): JSX.Element {
  return (
    <details class="section" open>
      <summary>
        {title} <small>{count}</small>
      </summary>
      {children}
    </details>
  );
}
