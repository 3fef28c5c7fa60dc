import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Delivery } from '../../../rules/record.ts';
import { formatArrival } from '../../../rules/why.ts';
import { colourOfStimulus } from '../../drawing/palette.ts';
import { latestDeliveries } from '../../filter.ts';
import { EntityButton, Note, TickButton, WhyButton, type DebuggerProps } from './parts.tsx';

const MAX_ROWS = 80;

function outcomeText({ blocked, reactions }: Delivery): string {
  if (blocked) return `blocked: ${blocked.reason}`;
  const taken = reactions.filter(({ outcome }) => outcome === 'ran' || outcome === 'aborted');
  return taken.map(({ rule, outcome }) => `${rule} ${outcome}`).join(', ') || 'nothing ran';
}

export function DeliveriesTab({ tool }: DebuggerProps): JSX.Element {
  const { host, filter, game, version } = tool;
  const deliveries = useMemo(() => latestDeliveries(host.timeline, filter, game.tick, MAX_ROWS), [filter, version]);
  if (deliveries.length === 0) return <Note>No delivery up to this moment passes the filters.</Note>;
  return (
    <table>
      {deliveries.map((delivery) => (
        <tr key={delivery.id}>
          <td>
            <TickButton tool={tool} tick={delivery.tick} />
          </td>
          <td class="stimulus" style={{ color: colourOfStimulus(game.world, delivery.stimulus) }}>
            <WhyButton tool={tool} of={delivery}>
              {formatArrival(game.world, delivery)}
            </WhyButton>
          </td>
          <td>
            <EntityButton tool={tool} entity={delivery.source} name={delivery.sourceName} /> →{' '}
            <EntityButton tool={tool} entity={delivery.receiver} name={delivery.receiverName} />
          </td>
          <td class={delivery.blocked ? 'rest blocked' : 'rest faint'}>{outcomeText(delivery)}</td>
        </tr>
      ))}
    </table>
  );
}
