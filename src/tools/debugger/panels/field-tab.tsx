import type { JSX } from 'preact';
import { nameOfKey } from '../../../rules/names.ts';
import { clockText, valueText } from '../../format.ts';
import type { FieldHistory, FieldSample } from '../field-history.ts';
import { EntityButton, Note, TickButton, WhyButton, type DebuggerProps } from './parts.tsx';

const MAX_POINTS = 400;

/** A step graph of a number or a boolean over the whole history. */
function Graph({
  tool,
  search: { writes, from },
}: DebuggerProps & { readonly search: FieldHistory }): JSX.Element | null {
  const { oldest, newest } = tool.host.timeline;
  const every = Math.ceil(writes.length / MAX_POINTS);
  const points = [
    { tick: from, after: writes.at(0)?.before },
    ...writes.filter((_, index) => (writes.length - 1 - index) % every === 0),
  ].flatMap(({ tick, after }) => (after === undefined || typeof after === 'string' ? [] : [{ tick, value: +after }]));
  const values = points.map(({ value }) => value);
  const [min, max] = [Math.min(...values), Math.max(...values)];
  if (!(max > min) || !Number.isFinite(max - min)) return null;
  const steps = points.map(({ tick, value }, index) => {
    const y = (max - value) / (max - min);
    return index === 0 ? `M${tick} ${y}` : `H${tick}V${y}`;
  });
  return (
    <svg class="graph" viewBox={`${oldest} -0.1 ${newest - oldest} 1.2`} preserveAspectRatio="none" aria-hidden="true">
      <path d={`${steps.join('')}H${newest}`} />
      <path class="playhead" d={`M${tool.game.tick} -1V2`} />
    </svg>
  );
}

export function FieldTab({ tool }: DebuggerProps): JSX.Element {
  if (!tool.fieldHistory)
    return <Note>Click a field, in the inspector or under Changes, to see its history and what wrote it.</Note>;
  const { name, search } = tool.fieldHistory;
  const { entity, of, writes, shown, from } = search;
  const text = (value: FieldSample): string => (value === undefined ? 'none' : valueText(of.field, value));
  return (
    <>
      <Note>
        <EntityButton tool={tool} entity={entity} name={name} />{' '}
        <b>
          {nameOfKey(of.property.name)}.{of.field.name}
        </b>{' '}
        is {text(search.now)}. {writes.length} {writes.length === 1 ? 'change' : 'changes'} since {clockText(from)}
        {from > tool.host.timeline.oldest ? ', still scanning…' : '.'}
        {shown.length < writes.length && ' The nearest to this moment are listed.'}
      </Note>
      <Graph tool={tool} search={search} />
      <table>
        {shown.toReversed().map(({ tick, before, after, origin, writers }) => (
          <tr key={tick} class={tick > tool.game.tick ? 'ahead' : undefined}>
            <td>
              <TickButton tool={tool} tick={tick} />
            </td>
            <td>
              <del>{text(before)}</del> → <ins>{text(after)}</ins>
            </td>
            <td class="rest">
              {writers?.map(({ text: writer, delivery }, index) => (
                <div key={index}>
                  <WhyButton tool={tool} of={delivery}>
                    {writer}
                  </WhyButton>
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
