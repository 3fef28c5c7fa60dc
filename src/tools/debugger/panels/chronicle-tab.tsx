import type { JSX } from 'preact';
import { chainOf, happeningsOf } from '../../../rules/chronicle/read.ts';
import { mentions } from '../filter.ts';
import { Note, When, type Props } from './parts.tsx';

export function ChronicleTab({ tool }: Props): JSX.Element {
  const { world } = tool.game;
  const happenings = happeningsOf(world).filter(({ text }) => mentions(tool.filter, text));
  if (happenings.length === 0) return <Note>Nothing of note up to this moment passes the filter.</Note>;
  return (
    <table>
      {happenings.toReversed().map((happening) => (
        <tr key={happening.number}>
          <td>
            <When tool={tool} tick={happening.tick} />
          </td>
          <td class="rest">
            <b>{happening.text}</b>
            <span class="faint">
              {chainOf(world, happening)
                .filter(({ number }) => number !== happening.number)
                .map(({ text }) => ` ← ${text}`)}
            </span>
          </td>
        </tr>
      ))}
    </table>
  );
}
