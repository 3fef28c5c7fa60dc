import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useArrows } from '../screens/arrow-focus.ts';
import { Rule } from '../screens/rule.tsx';
import { KeyTable } from './key-table.tsx';
import { Choice, Slider, useSettings } from './rows.tsx';
import type { Settings } from './schema.ts';
import './settings.css';
import { settings } from './store.ts';
import { TestPicture } from './test-picture.tsx';

type Row = readonly [name: keyof Settings, row: JSX.Element];

const slider = (name: Parameters<typeof Slider>[0]['name'], label: string): Row => [
  name,
  <Slider key={name} name={name} label={label} />,
];
const choice = <N extends Parameters<typeof Choice>[0]['name']>(name: N, label: string, of: Settings[N][]): Row => [
  name,
  <Choice key={name} name={name} label={label} of={of} />,
];
const SWITCH = [false, true];
const GRIPS: Settings['run'][] = ['hold', 'toggle'];

const TABS = {
  Picture: [
    slider('brightness', 'Brightness'),
    slider('fieldOfView', 'Field of view'),
    choice('quality', 'Quality', ['low', 'medium', 'high']),
    choice('autoResolution', 'Automatic resolution', SWITCH),
  ],
  Sound: [
    slider('volume', 'All sound'),
    slider('effects', 'Effects'),
    slider('voices', 'Voices'),
    slider('ambience', 'Ambience'),
    slider('music', 'Music'),
  ],
  Comfort: [
    slider('textSize', 'Text size'),
    choice('subtitles', 'Subtitles', ['with direction', 'plain', 'off']),
    choice('lessMotion', 'Less motion', SWITCH),
    choice('lessFlicker', 'Less flicker', SWITCH),
  ],
  Controls: [
    slider('mouseSpeed', 'Mouse sensitivity'),
    choice('invertMouse', 'Invert the mouse', SWITCH),
    slider('stickSpeed', 'Stick sensitivity'),
    choice('invertStick', 'Invert the stick', SWITCH),
    slider('deadZone', 'Dead zone of the sticks'),
    choice('run', 'Run', GRIPS),
    choice('creep', 'Creep', GRIPS),
    choice('crouch', 'Crouch', GRIPS),
    choice('lean', 'Lean', GRIPS),
    choice('glass', 'The glass', GRIPS),
    choice('map', 'Map', GRIPS),
  ],
  Keys: [],
} satisfies Record<string, readonly Row[]>;

type Tab = keyof typeof TABS;

const FLEETING = 'This browser will not store settings, so they last until the page is closed.';

function reset(tab: Tab): void {
  const names = tab === 'Keys' ? (['keys'] as const) : TABS[tab].map(([name]) => name);
  settings.change(Object.fromEntries(names.map((name) => [name, settings.defaults[name]])));
}

export function SettingsPage({ close }: { readonly close: () => void }): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const [tab, setTab] = useState<Tab>('Picture');
  const [told, tell] = useState('');
  useSettings();
  useArrows(root, close);
  useLayoutEffect(() => root.current?.querySelector('button')?.focus(), []);
  useLayoutEffect(() => tell(''), [tab]);
  return (
    <section class="screen settings" aria-label="Settings" ref={root}>
      <div>
        <h1>Settings</h1>
        <div class="menu" role="tablist" data-row>
          {(Object.keys(TABS) as Tab[]).map((name) => (
            <button
              key={name}
              type="button"
              role="tab"
              aria-selected={name === tab}
              tabIndex={name === tab ? 0 : -1}
              onFocus={() => setTab(name)}
              onClick={() => setTab(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <div class="rows" role="tabpanel" tabIndex={-1} key={tab}>
          {tab === 'Picture' && <TestPicture />}
          {tab === 'Keys' ? <KeyTable tell={tell} /> : TABS[tab].map(([, row]) => row)}
        </div>
        <p role="status">{told || (settings.fleeting && FLEETING)}</p>
        <div class="menu" data-row>
          <button type="button" onClick={close}>
            Back
          </button>
          <button type="button" onClick={() => reset(tab)}>
            Reset this page
          </button>
        </div>
      </div>
    </section>
  );
}

/** Stands before the title at the first start. */
export function Greeting({ close }: { readonly close: () => void }): JSX.Element {
  const root = useRef<HTMLElement>(null);
  useArrows(root, close);
  useLayoutEffect(() => root.current?.querySelector('input')?.focus(), []);
  return (
    <section class="screen middle greeting" aria-label="Brightness" ref={root}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          close();
        }}
        onKeyDown={(event) => {
          // Firefox submits no form from a slider.
          if (event.key !== 'Enter') return;
          event.preventDefault();
          close();
        }}
      >
        <h1>Lampblack</h1>
        <p class="aside">is played in the dark.</p>
        <Rule />
        <TestPicture />
        <Slider name="brightness" label="Brightness" />
        <div class="menu" data-row>
          <button type="submit">
            Go on <small>or press Enter. Settings has this too</small>
          </button>
        </div>
      </form>
    </section>
  );
}
