import type { JSX } from 'preact';
import {
  NOTEBOOK_KEY,
  OBJECTIVES_KEY,
  OVERLAY_KEY,
  PAUSE_KEY,
  POWER_KEYS,
  QUICKLOAD_KEY,
  QUICKSAVE_KEY,
  keyFor,
  keyName,
} from '../input/bindings.ts';

const ROWS: readonly (readonly [readonly string[], string])[] = [
  [[keyFor('forward'), keyFor('left'), keyFor('back'), keyFor('right')], 'walk'],
  [[keyFor('run')], 'run'],
  [[keyFor('creep')], 'creep'],
  [[keyFor('crouch')], 'crouch, stand, dive'],
  [[keyFor('jump')], 'jump, climb up'],
  [[keyFor('leanLeft'), keyFor('leanRight')], 'lean'],
  [[keyFor('use'), keyName('Mouse2')], 'use, take, parry'],
  [[keyFor('attack')], 'draw, strike, throw'],
  [['1–9', 'Wheel'], 'choose a tool'],
  [[keyName(POWER_KEYS.glass)], 'hold up the glass'],
  [[keyName(POWER_KEYS.rewind)], 'hold to rewind'],
  [[keyName(QUICKSAVE_KEY), keyName(QUICKLOAD_KEY)], 'quicksave, quickload'],
  [[keyName(OBJECTIVES_KEY), keyName(NOTEBOOK_KEY)], 'objectives, notebook'],
  [[keyName(OVERLAY_KEY)], 'see the workings'],
  [[keyName(PAUSE_KEY)], 'pause'],
];

export function KeyList(): JSX.Element {
  return (
    <dl class="keys" aria-label="Controls">
      {ROWS.map(([keys, deed]) => (
        <div key={deed}>
          <dt>
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>
          <dd>{deed}</dd>
        </div>
      ))}
    </dl>
  );
}
