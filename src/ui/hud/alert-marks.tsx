import type { JSX } from 'preact';
import { FIGHTING } from '../../game/senses/properties.ts';
import { meter } from './meter.ts';
import type { Watcher } from './reading.ts';

const LEVELS = [
  { name: 'doubtful', sign: '' },
  { name: 'curious', sign: '?' },
  { name: 'investigating', sign: '??' },
  { name: 'searching', sign: '!?' },
  { name: 'fighting', sign: '!!' },
];

/** An arrowhead 24 high, pointing up. */
const BLADE = 'M0-12Q2.5 1 9 12L0 7-9 12Q-2.5 1 0-12Z';

/** The blade widens towards its base, so its height goes by a square root for its area to follow the meter. */
const emptyPercent = (alert: number): number => 85 * Math.sqrt(Math.max(0, 1 - alert / FIGHTING));

/** A mark for each stirred guard, on a ring round the crosshair. It fills from its base to its point. */
export function AlertMarks({ watchers }: { readonly watchers: readonly Watcher[] }): JSX.Element {
  return (
    <div class="marks">
      {watchers.map(({ entity, meter: alert, bearing }) => {
        const { name, sign } = LEVELS[Math.min(FIGHTING, Math.floor(alert))];
        return (
          <div
            key={entity}
            class={`mark ${name}`}
            style={{ '--bearing': `${bearing.toFixed(1)}deg` }}
            {...meter('Alert', Number(alert.toFixed(1)), FIGHTING, name)}
          >
            <svg viewBox="-11 -14 22 28" aria-hidden="true">
              <path class="empty" d={BLADE} />
              <path
                class="full"
                d={BLADE}
                style={{ clipPath: `inset(${emptyPercent(alert)}% 0 0)` }}
                opacity={Math.min(1, alert * 2)}
              />
            </svg>
            <span>{sign}</span>
          </div>
        );
      })}
    </div>
  );
}
