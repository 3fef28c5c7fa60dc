import type { JSX } from 'preact';
import { FIGHTING } from '../../game/senses/properties.ts';
import type { Watcher } from './readout.ts';

const LEVELS = [
  { name: 'doubtful', sign: '' },
  { name: 'curious', sign: '?' },
  { name: 'investigating', sign: '??' },
  { name: 'searching', sign: '!?' },
  { name: 'fighting', sign: '!!' },
];

/** An arrowhead 24 high, pointing up. */
const BLADE = 'M0-12C3-4 8 4 15 12C9 8.5 4.5 7.5 0 7.5C-4.5 7.5-9 8.5-15 12C-8 4-3-4 0-12Z';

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
            <svg viewBox="-17 -14 34 28" aria-hidden="true">
              <path class="empty" d={BLADE} />
              <path
                class="full"
                d={BLADE}
                style={{ clipPath: `inset(${75 * (1 - meter / FIGHTING)}% 0 0)` }}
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
