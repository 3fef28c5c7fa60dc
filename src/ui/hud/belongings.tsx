import type { JSX } from 'preact';
import { clamp } from '../../space/maths.ts';
import { TOOL_KEYS, keyName } from '../input/bindings.ts';
import type { Reading } from './readout.ts';

const SHIELDS = Array.from({ length: 10 }, (_, index) => index);
const SHIELD = 'M1 2Q4 2.4 6 1Q8 2.4 11 2V7Q11 12 6 15Q1 12 1 7Z';

export function HealthRow({ points, max }: Reading['health']): JSX.Element {
  const whole = (SHIELDS.length * points) / (max || 1);
  return (
    <div class="health" role="meter" aria-label="Health" aria-valuemin={0} aria-valuemax={max} aria-valuenow={points}>
      {SHIELDS.map((index) => (
        <svg key={index} viewBox="0 0 12 16" aria-hidden="true">
          <path class="empty" d={SHIELD} />
          <path class="full" d={SHIELD} style={{ clipPath: `inset(${100 - 100 * clamp(whole - index, 0, 1)}% 0 0)` }} />
        </svg>
      ))}
    </div>
  );
}

export function Loot({ loot }: Pick<Reading, 'loot'>): JSX.Element | null {
  // The key makes it a new element at each change, which plays its glint again.
  return loot === 0 ? null : (
    <p class="loot">
      Loot <b key={loot}>{loot}</b>
    </p>
  );
}

export function Tools({ tools, choosing }: Pick<Reading, 'tools' | 'choosing'>): JSX.Element {
  return (
    <ol class={choosing ? 'tools choosing' : 'tools'} aria-label="Tools">
      {tools.map(({ name, count, inHand }, slot) => (
        <li key={slot} aria-current={inHand}>
          <span class="name">{name}</span>
          <span class="count">{count}</span>
          {slot < TOOL_KEYS.length ? <kbd>{keyName(TOOL_KEYS[slot])}</kbd> : <span />}
        </li>
      ))}
    </ol>
  );
}
