import type { JSX } from 'preact';
import { Worded } from '../worded.tsx';
import { Menu } from './menu.tsx';
import './notebook.css';
import type { Actions } from './screen.ts';

/** Pixels. */
const SCROLLS: Readonly<Record<string, number | undefined>> = { ArrowDown: 60, ArrowUp: -60 };

function scroll({ code, currentTarget }: KeyboardEvent & { readonly currentTarget: HTMLElement }): void {
  currentTarget.querySelector('article')?.scrollBy(0, SCROLLS[code] ?? 0);
}

export function Notebook({ lines, actions }: { lines: readonly string[]; actions: Actions }): JSX.Element {
  return (
    <section class="screen middle reading" aria-label="Notebook">
      <div onKeyDown={scroll}>
        <article class="notebook vellum" tabIndex={0}>
          <h2>What I have seen things do</h2>
          {lines.length === 0 && <p>Nothing yet. Whatever I see happen for the first time, I will set down here.</p>}
          <ol>
            {lines.map((line) => (
              <li key={line}>
                <Worded text={line} />
              </li>
            ))}
          </ol>
        </article>
        <Menu choices={[{ text: 'Put it away', choose: actions.play }]} />
      </div>
    </section>
  );
}
