import type { JSX } from 'preact';
import { usePanelInput } from '../input/panel-input.ts';
import { LevelText } from '../level-text.tsx';
import { scrollScreen } from '../scrolling.ts';
import { Menu } from './menu.tsx';
import type { MenuActions } from './screen.ts';
import './notebook.css';

const SCROLLS: Readonly<Record<string, number | undefined>> = { ArrowDown: 0.25, ArrowUp: -0.25 };

export function Notebook({ lines, actions }: { lines: readonly string[]; actions: MenuActions }): JSX.Element {
  usePanelInput({ priority: 0, onKey: (code) => code in SCROLLS && scrollScreen(SCROLLS[code] ?? 0) });
  return (
    <section class="screen middle reading" aria-label="Notebook">
      <div>
        <article class="notebook vellum" tabIndex={0}>
          <h2>What I have seen things do</h2>
          {lines.length === 0 && <p>Nothing yet. Whatever I see happen for the first time, I will set down here.</p>}
          <ol>
            {lines.map((line) => (
              <li key={line}>
                <LevelText text={line} />
              </li>
            ))}
          </ol>
        </article>
        <Menu choices={[{ text: 'Put it away', choose: actions.play }]} />
      </div>
    </section>
  );
}
