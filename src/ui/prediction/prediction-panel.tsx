import { render, type JSX } from 'preact';
import type { PredictionSummary } from './prediction-summary.ts';
import './prediction-panel.css';

/** The content of the prediction panel: a prediction's summary, or the reason why there is none. */
export type PredictionPanelContent = PredictionSummary | { readonly unavailableReason: string };

function Summary({ heading, lines, verdict, noticed, hurt }: PredictionSummary): JSX.Element {
  return (
    <>
      <h2>{heading}</h2>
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

export function showPredictionPanel(root: HTMLElement, content: PredictionPanelContent | undefined): void {
  render(
    content && (
      <section class="glass" aria-label="Smoked glass">
        {'unavailableReason' in content ? <p role="status">{content.unavailableReason}</p> : <Summary {...content} />}
      </section>
    ),
    root,
  );
}
