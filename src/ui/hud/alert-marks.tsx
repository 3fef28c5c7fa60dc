import type { JSX } from 'preact';
import { FIGHTING } from '../../game/senses/properties.ts';
import type { AlertedGuard } from './hud-state.ts';
import { meterAttributes } from './meter.ts';

const LEVELS = [
  { name: 'doubtful', sign: '' },
  { name: 'curious', sign: '?' },
  { name: 'investigating', sign: '??' },
  { name: 'searching', sign: '!?' },
  { name: 'fighting', sign: '!!' },
];

/** The SVG path of an arrowhead that is 24 units high and points up. */
const ARROWHEAD = 'M0-12Q2.5 1 9 12L0 7-9 12Q-2.5 1 0-12Z';

/**
 * The height of the unfilled part of a mark. The arrowhead widens towards its base, so a square root makes the filled
 * area follow the alert meter.
 */
const emptyPercent = (alert: number): number => 85 * Math.sqrt(Math.max(0, 1 - alert / FIGHTING));

/** Draws a mark for each alerted guard, on a ring round the crosshair. A mark fills from its base to its tip. */
export function AlertMarks({ guards }: { readonly guards: readonly AlertedGuard[] }): JSX.Element {
  return (
    <div class="marks">
      {guards.map(({ entity, meter: alert, bearing }) => {
        const { name, sign } = LEVELS[Math.min(FIGHTING, Math.floor(alert))];
        return (
          <div
            key={entity}
            class={`mark ${name}`}
            style={{ '--bearing': `${bearing.toFixed(1)}deg` }}
            {...meterAttributes('Alert', Number(alert.toFixed(1)), FIGHTING, name)}
          >
            <svg viewBox="-11 -14 22 28" aria-hidden="true">
              <path class="empty" d={ARROWHEAD} />
              <path
                class="full"
                d={ARROWHEAD}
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
