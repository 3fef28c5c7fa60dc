import type { JSX } from 'preact';
import { formatArrival, formatReactions } from '../../../rules/why.ts';
import { colourOfStimulus } from '../../drawing/palette.ts';
import { clockText } from '../../format.ts';
import type { Trial } from '../viewport/trial.ts';

/** Lists the deliveries that a trial's stimulus has caused so far. */
export function TrialLog({ trial, end }: { readonly trial: Trial; readonly end: () => void }): JSX.Element {
  const { game, log, title, isOver } = trial;
  return (
    <>
      <h2>{title}</h2>
      <div class="chips">
        <button type="button" title="Escape" onClick={end}>
          Back to the level
        </button>
        <span class="faint">{isOver ? 'The trial is over.' : clockText(game.tick)}</span>
      </div>
      {log.length === 0 && <p class="help">No entity received the stimulus.</p>}
      {log.map((delivery) => (
        <div class="arrival" key={delivery.id}>
          <small>{clockText(delivery.tick)}</small>{' '}
          <b style={{ color: colourOfStimulus(game.world, delivery.stimulus) }}>
            {formatArrival(game.world, delivery)}
          </b>{' '}
          on {delivery.receiverName}
          {[...(delivery.blocked ? [delivery.blocked.reason] : []), ...formatReactions(game, delivery)].map(
            (line, index) => (
              <p key={index} class="help">
                {line}
              </p>
            ),
          )}
          {delivery.happenings.map((line) => (
            <p key={line} class="own">
              {line}
            </p>
          ))}
        </div>
      ))}
    </>
  );
}
