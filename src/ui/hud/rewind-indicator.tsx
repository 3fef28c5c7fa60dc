import type { JSX } from 'preact';
import { meterAttributes } from './meter.ts';
import './rewind-indicator.css';

/** The progress of a rewind. `back` is the number of seconds rewound so far. */
export interface RewindProgress {
  readonly back: number;
  /** The number of seconds that the player may still rewind. */
  readonly left: number;
}

const DEGREES_PER_SECOND = 60;

/**
 * The rewind indicator: smoke drawn inwards, and a watch whose hand runs backwards. The gold rim shows how much rewind
 * is left.
 */
export function RewindIndicator({ back, left }: RewindProgress): JSX.Element {
  const whole = back + left;
  const words = left > 0 ? `${left.toFixed(1)} s left` : whole > 0 ? 'No further' : 'No way back';
  return (
    <div class={left > 0 ? 'rewinding' : 'rewinding spent'}>
      <div class="smoke" />
      <div class="watch" {...meterAttributes('Rewind', left, whole, words)}>
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          <circle class="face" r="48" />
          <circle class="track" r="43" />
          <circle class="rim" r="43" pathLength={1} stroke-dasharray={`${whole && left / whole} 1`} />
          <circle class="minutes" r="35" pathLength={60} />
          <circle class="hours" r="33" pathLength={60} />
          <path d="M0-31 2.2-14 .9-10 1.6 7H-1.6L-.9-10-2.2-14Z" transform={`rotate(${-back * DEGREES_PER_SECOND})`} />
          <circle class="pin" r="3" />
        </svg>
        <b>{back.toFixed(1)} s back</b>
        <span>{words}</span>
      </div>
    </div>
  );
}
