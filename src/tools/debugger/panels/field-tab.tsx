import type { JSX } from 'preact';
import { nameOfKey } from '../../../rules/names.ts';
import { clockText, valueText } from '../../wording.ts';
import type { FieldPast, Reading } from '../field-past.ts';
import { AskWhy, Note, When, Who, type Props } from './parts.tsx';

const MAX_POINTS = 400;

/** A number or a truth over the whole history, as steps. */
function Graph({ tool, search: { writes, from } }: Props & { readonly search: FieldPast }): JSX.Element | null {
  const { oldest, newest } = tool.host.timeline;
  const every = Math.ceil(writes.length / MAX_POINTS);
  const points = [
    { tick: from, after: writes.at(0)?.before },
    ...writes.filter((_, index) => (writes.length - 1 - index) % every === 0),
  ].flatMap(({ tick, after }) => (after === undefined || typeof after === 'string' ? [] : [{ tick, value: +after }]));
  const values = points.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (!(most > least) || !Number.isFinite(most - least)) return null;
  const steps = points.map(({ tick, value }, index) => {
    const y = (most - value) / (most - least);
    return index === 0 ? `M${tick} ${y}` : `H${tick}V${y}`;
  });
  return (
    <svg class="graph" viewBox={`${oldest} -0.1 ${newest - oldest} 1.2`} preserveAspectRatio="none" aria-hidden="true">
      <path d={`${steps.join('')}H${newest}`} />
      <path class="playhead" d={`M${tool.game.tick} -1V2`} />
    </svg>
  );
}

export function FieldTab({ tool }: Props): JSX.Element {
  if (!tool.past)
    return <Note>Click a field, in the inspector or under Changes, to see its past and what wrote it.</Note>;
  const { name, search } = tool.past;
  const { entity, of, writes, shown, from } = search;
  const text = (reading: Reading): string => (reading === undefined ? 'none' : valueText(of.field, reading));
  return (
    <>
      <Note>
        <Who tool={tool} entity={entity} name={name} />{' '}
        <b>
          {nameOfKey(of.property.name)}.{of.field.name}
        </b>{' '}
        is {text(search.now)}. {writes.length} {writes.length === 1 ? 'change' : 'changes'} since {clockText(from)}
        {from > tool.host.timeline.oldest ? ', reading on…' : '.'}
        {shown.length < writes.length && ' Here are those round this moment.'}
      </Note>
      <Graph tool={tool} search={search} />
      <table>
        {shown.toReversed().map(({ tick, before, after, origin, writers }) => (
          <tr key={tick} class={tick > tool.game.tick ? 'ahead' : undefined}>
            <td>
              <When tool={tool} tick={tick} />
            </td>
            <td>
              <del>{text(before)}</del> → <ins>{text(after)}</ins>
            </td>
            <td class="rest">
              {writers?.map(({ text: writer, delivery }, index) => (
                <div key={index}>
                  <AskWhy tool={tool} of={delivery}>
                    {writer}
                  </AskWhy>
                </div>
              )) ?? '…'}
            </td>
            <td class="origin">{origin}</td>
          </tr>
        ))}
      </table>
    </>
  );
}
