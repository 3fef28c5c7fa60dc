import type { JSX } from 'preact';
import { FIGHTING } from '../../game/senses/properties.ts';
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
const emptyPercent = (meter: number): number => 85 * Math.sqrt(Math.max(0, 1 - meter / FIGHTING));

/** A mark for each stirred guard, on a ring round the crosshair. It fills from its base to its point. */
export function AlertMarks({ watchers }: { readonly watchers: readonly Watcher[] }): JSX.Element {
  return (
    <div class="marks">
      {watchers.map(({ entity, meter, bearing }) => {
        const { name, sign } = LEVELS[Math.min(FIGHTING, Math.floor(meter))];
        return (
          <div
            key={entity}
            class={`mark ${name}`}
            style={{ '--bearing': `${bearing.toFixed(1)}deg` }}
            role="meter"
            aria-label="Alert"
            aria-valuemin={0}
            aria-valuemax={FIGHTING}
            aria-valuenow={Number(meter.toFixed(1))}
            aria-valuetext={name}
          >
            <svg viewBox="-11 -14 22 28" aria-hidden="true">
              <path class="empty" d={BLADE} />
              <path
                class="full"
                d={BLADE}
                style={{ clipPath: `inset(${emptyPercent(meter)}% 0 0)` }}
                opacity={Math.min(1, meter * 2)}
              />
            </svg>
            <span>{sign}</span>
          </div>
        );
      })}
    </div>
  );
}
