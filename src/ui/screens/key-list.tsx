import type { JSX } from 'preact';
import { PAD, PAUSE_KEY, type InputAction } from '../input/actions.ts';
import { isToggled, keyFor, keyName, lastUsed } from '../input/bindings.ts';
import { settings } from '../settings/store.ts';

const keys = (...actions: InputAction[]): string[] => actions.map(keyFor);

function bothKeys(action: InputAction): string[] {
  const [first, second] = settings.current.keys[action];
  return lastUsed.pad || !first || !second ? keys(action) : [first, second].map(keyName);
}

function rows(): (readonly [readonly string[], string])[] {
  const { pad } = lastUsed;
  return [
    pad ? [['Left stick', 'Right stick'], 'walk, look'] : [keys('forward', 'left', 'back', 'right'), 'walk'],
    [keys('run'), 'run'],
    [keys('creep'), 'creep'],
    [keys('crouch'), 'crouch, stand, dive'],
    [keys('jump'), 'jump, climb up'],
    [keys('leanLeft', 'leanRight'), 'lean'],
    [bothKeys('use'), 'use, take, parry'],
    [keys('attack'), 'draw, strike, throw'],
    [pad ? keys('previousTool', 'nextTool') : ['1–9', 'Wheel'], 'choose a tool'],
    [keys('glass'), isToggled('glass') ? 'raise or lower the glass' : 'hold up the glass'],
    [keys('rewind'), 'hold to rewind'],
    [bothKeys('quicksave'), 'quicksave'],
    [bothKeys('quickload'), 'quickload'],
    [keys('map', 'notebook'), 'map, notebook'],
    [keys('overlay'), 'see the workings'],
    [[keyName(pad ? PAD.pause : PAUSE_KEY)], 'pause'],
  ];
}

export function KeyList(): JSX.Element {
  return (
    <dl class="keys" aria-label="Controls">
      {rows().map(([names, description]) => (
        <div key={description}>
          <dt>
            {names.map((name, place) => (
              <kbd key={place}>{name}</kbd>
            ))}
          </dt>
          <dd>{description}</dd>
        </div>
      ))}
    </dl>
  );
}
