import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useArrows } from '../screens/arrow-focus.ts';
import { KeyTable } from './key-table.tsx';
import { FullscreenRow, SettingRow, useSettings, type SettingRowName } from './rows.tsx';
import { settings } from './store.ts';
import { TestPicture } from './test-picture.tsx';
import './settings.css';

const TABS = {
  Picture: [
    ['brightness', 'Brightness'],
    ['fieldOfView', 'Field of view'],
    ['quality', 'Quality'],
    ['autoResolution', 'Automatic resolution'],
    ['antialiasing', 'Antialiasing'],
    ['frameCap', 'Frame cap'],
  ],
  Sound: [
    ['volume', 'All sound'],
    ['effects', 'Effects'],
    ['voices', 'Voices'],
    ['ambience', 'Ambience'],
    ['music', 'Music'],
  ],
  Comfort: [
    ['textSize', 'Text size'],
    ['subtitles', 'Subtitles'],
    ['lessMotion', 'Less motion'],
    ['lessFlicker', 'Less flicker'],
  ],
  Controls: [
    ['mouseSpeed', 'Mouse sensitivity'],
    ['invertMouse', 'Invert the mouse'],
    ['stickSpeed', 'Stick sensitivity'],
    ['invertStick', 'Invert the stick'],
    ['deadZone', 'Dead zone of the sticks'],
    ['run', 'Run'],
    ['creep', 'Creep'],
    ['crouch', 'Crouch'],
    ['lean', 'Lean'],
    ['glass', 'The glass'],
    ['map', 'Map'],
  ],
  Keys: [],
} satisfies Record<string, readonly (readonly [name: SettingRowName, label: string])[]>;

type Tab = keyof typeof TABS;

const NO_STORAGE_WARNING = 'This browser will not store settings, so they last until the page is closed.';

function reset(tab: Tab): void {
  const names = tab === 'Keys' ? (['keys'] as const) : TABS[tab].map(([name]) => name);
  settings.change(Object.fromEntries(names.map((name) => [name, settings.defaults[name]])));
}

export function SettingsPage({ close }: { readonly close: () => void }): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const [tab, setTab] = useState<Tab>('Picture');
  const [status, setStatus] = useState('');
  useSettings();
  useArrows(root, close);
  useLayoutEffect(() => root.current?.querySelector('button')?.focus(), []);
  useLayoutEffect(() => setStatus(''), [tab]);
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
          {tab === 'Keys' ? (
            <KeyTable setStatus={setStatus} />
          ) : (
            TABS[tab].map(([name, label]) => <SettingRow key={name} name={name} label={label} />)
          )}
          {tab === 'Picture' && <FullscreenRow />}
        </div>
        <p role="status">{status || (settings.isStorageUnavailable && NO_STORAGE_WARNING)}</p>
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
