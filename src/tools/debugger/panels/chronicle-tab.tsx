import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { nameMatchesFilter } from '../../filter.ts';
import { Note, TickButton, WhyButton, type DebuggerProps } from './parts.tsx';

export function ChronicleTab({ tool }: DebuggerProps): JSX.Element {
  const all = useMemo(() => tool.happenings(), [tool.version]);
  const byNumber = new Map(all.map(({ number, exact }) => [number, exact]));
  const passing = all.filter(({ exact }) => nameMatchesFilter(tool.filter, exact));
  if (all.length === 0) return <Note>Nothing of note has happened yet.</Note>;
  if (passing.length === 0) return <Note>No happening passes the filter.</Note>;
  return (
    <table>
      {passing.toReversed().map((happening) => (
        <tr key={happening.number} class={happening.tick > tool.game.tick ? 'ahead' : undefined}>
          <td>
            <TickButton tool={tool} tick={happening.tick} />
          </td>
          <td class="rest">
            <WhyButton tool={tool} of={happening}>
              {happening.exact}
            </WhyButton>
            {byNumber.has(happening.cause) && <span class="faint"> ← {byNumber.get(happening.cause)}</span>}
          </td>
          <td class="origin">{happening.byPlayer && 'by the player'}</td>
          <td class="faint">weight {happening.weight}</td>
        </tr>
      ))}
    </table>
  );
}
