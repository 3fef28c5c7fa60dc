import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Entity } from '../../../ecs/index.ts';
import { nameMatchesFilter } from '../../filter.ts';
import type { ValueDiff } from '../changes.ts';
import { DEBUGGER_KEYS } from '../keys.ts';
import { KeyCap } from './key-cap.tsx';
import { EntityButton, Note, TickButton, type DebuggerProps } from './parts.tsx';

const MAX_ENTITIES = 40;

function Line({
  tool,
  entity,
  change,
}: DebuggerProps & { readonly entity: Entity; readonly change: ValueDiff }): JSX.Element {
  const { what, before, after, origin, field } = change;
  return (
    <tr>
      <td class="indented">
        {field ? (
          <button title="Show its past" onClick={() => tool.showFieldHistory(entity, field)}>
            {what}
          </button>
        ) : (
          what
        )}
      </td>
      <td class="rest">
        {before && <del>{after ? before : `− ${before}`}</del>}
        {before && after && ' → '}
        {after && <ins>{before ? after : `+ ${after}`}</ins>}
      </td>
      <td class="origin">{origin}</td>
    </tr>
  );
}

export function ChangesTab({ tool }: DebuggerProps): JSX.Element {
  const { baseline, game, version, filter, inspected } = tool;
  const passing = useMemo(() => tool.changes(), [baseline, version])
    .filter(({ name }) => nameMatchesFilter(filter, name))
    .toSorted((a, b) => Number(b.entity === inspected) - Number(a.entity === inspected));
  return (
    <>
      <Note>
        {passing.length} changed from <TickButton tool={tool} tick={Math.min(baseline, game.tick)} /> to{' '}
        <TickButton tool={tool} tick={Math.max(baseline, game.tick)} />
        {passing.length > MAX_ENTITIES && `; here are ${MAX_ENTITIES}, and the filter finds the rest`}.{' '}
        {tool.transport.mark === undefined && (
          <>
            <KeyCap code={DEBUGGER_KEYS.mark.code} /> marks a moment to compare with.
          </>
        )}
      </Note>
      <table>
        {passing.slice(0, MAX_ENTITIES).map(({ entity, name, status, changes }) => (
          <tbody key={entity} aria-label={name}>
            <tr>
              <th colSpan={3}>
                <EntityButton tool={tool} entity={entity} name={name} />
                {status === 'made' && <ins> made</ins>}
                {status === 'destroyed' && <del> destroyed</del>}
              </th>
            </tr>
            {changes.map((change, index) => (
              <Line key={index} tool={tool} entity={entity} change={change} />
            ))}
          </tbody>
        ))}
      </table>
    </>
  );
}
