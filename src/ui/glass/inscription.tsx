import { render, type JSX } from 'preact';
import './glass.css';
import type { Prophecy } from './prophecy.ts';

/** What is written in the glass: a prophecy, or why there is none. */
export type Inscription = Prophecy | { readonly excuse: string };

function Words({ supposed, lines, verdict, noticed, hurt }: Prophecy): JSX.Element {
  return (
    <>
      <h2>{supposed}</h2>
      <ol>
        {lines.map(({ seconds, text, times }) => (
          <li key={text}>
            <time>{seconds.toFixed(1)} s</time>
            <span>
              {text} {times > 1 && <small>×{times}</small>}
            </span>
          </li>
        ))}
      </ol>
      <footer>
        <div class={noticed ? 'warning' : undefined}>{verdict}</div>
        {hurt && <div class="warning">You will be hurt.</div>}
      </footer>
    </>
  );
}

export function showInscription(root: HTMLElement, inscription: Inscription | undefined): void {
  render(
    inscription && (
      <section class="glass" aria-label="Smoked glass">
        {'excuse' in inscription ? <p role="status">{inscription.excuse}</p> : <Words {...inscription} />}
      </section>
    ),
    root,
  );
}
