import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useArrows } from '../screens/arrow-focus.ts';
import { Divider } from '../screens/divider.tsx';
import { SettingRow } from './rows.tsx';
import { TestPicture } from './test-picture.tsx';
import './settings.css';

/** The brightness calibration screen, shown before the title on the first start. */
export function BrightnessScreen({ close }: { readonly close: () => void }): JSX.Element {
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
          // Firefox does not submit a form on Enter in a slider.
          if (event.key !== 'Enter') return;
          event.preventDefault();
          close();
        }}
      >
        <h1>Lampblack</h1>
        <p class="aside">is played in the dark.</p>
        <Divider />
        <TestPicture />
        <SettingRow name="brightness" label="Brightness" />
        <div class="menu" data-row>
          <button type="submit">
            Go on <small>or press Enter. Settings has this too</small>
          </button>
        </div>
      </form>
    </section>
  );
}
