import type { JSX } from 'preact';
import { KeyCap } from '../../debugger/panels/key-cap.tsx';
import type { LegendRow } from '../legend.ts';
import './legend.css';

const MAX_WARNINGS = 4;

interface Props {
  readonly rows: readonly LegendRow[];
  readonly onToggle: (row: LegendRow) => void;
}

export function LegendPanel({ rows, onToggle }: Props): JSX.Element {
  return (
    <section class="panel legend" aria-label="Legend">
      <h2>The workings</h2>
      <ul>
        {rows.map(({ id, name, group, colour, count, on, current }, index) => (
          <li
            key={id}
            class={index > 0 && group !== rows[index - 1].group ? 'first' : undefined}
            role="switch"
            aria-label={name}
            aria-checked={on}
            aria-current={current}
            onClick={() => onToggle(rows[index])}
          >
            {colour ? <i class="swatch" style={{ color: colour }} /> : <i class="fold" />}
            <span>{name}</span>
            <data value={count}>{count}</data>
          </li>
        ))}
      </ul>
      <footer>
        <KeyCap code="ArrowUp" /> <KeyCap code="ArrowDown" /> pick <KeyCap code="Enter" /> switch
      </footer>
    </section>
  );
}

export function Warnings({ warnings }: { readonly warnings: readonly string[] }): JSX.Element | null {
  return warnings.length === 0 ? null : (
    <section class="panel warnings" aria-label="Warnings">
      {warnings.slice(-MAX_WARNINGS).map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      {warnings.length > MAX_WARNINGS && <footer>and {warnings.length - MAX_WARNINGS} before these</footer>}
    </section>
  );
}
