import type { JSX } from 'preact';
import { nameOf } from '../../../rules/names.ts';
import type { Delivery } from '../../../rules/record.ts';
import {
  causesOfDelivery,
  causesOfEntity,
  causesOfHappening,
  formatCauses,
  type CauseStep,
} from '../../../rules/why.ts';
import { colourOfStimulus } from '../../drawing/palette.ts';
import { formatShortNumber, originName } from '../../format.ts';
import type { Debugger } from '../debugger.ts';
import { EntityButton, Note, TickButton, type DebuggerProps } from './parts.tsx';

/** Lists each receptron's outcome for a delivery, with the receptron's holder. */
function Reactions({ tool, delivery }: DebuggerProps & { readonly delivery: Delivery }): JSX.Element {
  const { world } = tool.game;
  const { reactions, receiver, receiverName, blocked, via, note } = delivery;
  return (
    <ul class="reactions">
      <li>
        to <EntityButton tool={tool} entity={receiver} name={receiverName} /> by {via}
        {note && ` · ${note}`}
        {blocked && <b class="blocked"> blocked: {blocked.reason}</b>}
      </li>
      {reactions.map(({ holder, rule, outcome, intensity }, index) => {
        const was = index > 0 ? reactions[index - 1].intensity : delivery.intensity;
        const amplified = outcome === 'ran' && intensity !== was;
        return (
          <li key={index} data-outcome={amplified ? 'amplified' : outcome}>
            <span class="origin">{originName(world, receiver, holder)}</span> › {rule}{' '}
            <b>{amplified ? `amplified ${formatShortNumber(was)} → ${formatShortNumber(intensity)}` : outcome}</b>
          </li>
        );
      })}
    </ul>
  );
}

function reasonsOf({ game, whySubject, inspected }: Debugger): CauseStep[] {
  if (!whySubject) return causesOfEntity(game, inspected);
  return 'stimulus' in whySubject ? causesOfDelivery(game, whySubject) : causesOfHappening(game, whySubject);
}

export function WhyTab({ tool }: DebuggerProps): JSX.Element {
  const { game, whySubject, inspected } = tool;
  if (!whySubject && !game.world.exists(inspected))
    return <Note>Click a thing in the picture, or a stimulus in any list, to see what led to it.</Note>;
  const reasons = reasonsOf(tool);
  if (reasons.length === 0) return <Note>Nothing is known to have happened to {nameOf(game.world, inspected)}.</Note>;
  return (
    <>
      <p class="chain">{formatCauses(reasons)}</p>
      <ol class="reasons">
        {reasons.map(({ text, tick, delivery }, index) => (
          <li key={index} style={delivery && { '--stimulus': colourOfStimulus(game.world, delivery.stimulus) }}>
            <TickButton tool={tool} tick={tick} />
            <div>
              <strong>{text}</strong>
              {delivery && <Reactions tool={tool} delivery={delivery} />}
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
