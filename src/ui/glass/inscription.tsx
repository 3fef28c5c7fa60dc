import { render, type JSX } from 'preact';
import './glass.css';
import type { Prophecy } from './prophecy.ts';

/** The content of the prediction panel: a prediction's summary, or the reason why there is none. */
export type Inscription = Prophecy | { readonly excuse: string };

function Summary({ supposed, lines, verdict, noticed, hurt }: Prophecy): JSX.Element {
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

export function showInscription(root: HTMLElement, content: Inscription | undefined): void {
  render(
    content && (
      <section class="glass" aria-label="Smoked glass">
        {'excuse' in content ? <p role="status">{content.excuse}</p> : <Summary {...content} />}
      </section>
    ),
    root,
  );
}
