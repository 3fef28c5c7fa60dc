import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { mentions } from '../../filter.ts';
import { AskWhy, Note, When, type Props } from './parts.tsx';

export function ChronicleTab({ tool }: Props): JSX.Element {
  const all = useMemo(() => tool.happenings(), [tool.version]);
  const byNumber = new Map(all.map(({ number, exact }) => [number, exact]));
  const passing = all.filter(({ exact }) => mentions(tool.filter, exact));
  if (all.length === 0) return <Note>Nothing of note has happened yet.</Note>;
  if (passing.length === 0) return <Note>No happening passes the filter.</Note>;
  return (
    <table>
      {passing.toReversed().map((happening) => (
        <tr key={happening.number} class={happening.tick > tool.game.tick ? 'ahead' : undefined}>
          <td>
            <When tool={tool} tick={happening.tick} />
          </td>
          <td class="rest">
            <AskWhy tool={tool} of={happening}>
              {happening.exact}
            </AskWhy>
            {byNumber.has(happening.cause) && <span class="faint"> ← {byNumber.get(happening.cause)}</span>}
          </td>
          <td class="origin">{happening.byPlayer && 'by the player'}</td>
          <td class="faint">weight {happening.weight}</td>
        </tr>
      ))}
    </table>
  );
}
