import { render, type JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatProblem, hasErrors, type Problem } from '../../content/problems.ts';
import { PAUSE_KEY } from '../input/actions.ts';
import './modding.css';

const MAX_SHOWN = 4;

function ProblemsPanel(props: { heading: string; problems: readonly Problem[]; close: () => void }): JSX.Element {
  useEffect(() => {
    // This panel lies over all others, so it handles Escape before they do.
    const closeAtEscape = (event: KeyboardEvent): void => {
      if (event.code !== PAUSE_KEY) return;
      event.stopImmediatePropagation();
      props.close();
    };
    addEventListener('keydown', closeAtEscape, { capture: true });
    return () => removeEventListener('keydown', closeAtEscape, { capture: true });
  }, [props]);
  const broken = hasErrors(props.problems);
  const worst = props.problems.filter(({ severity }) => !broken || severity === 'error');
  return (
    <section class={broken ? 'level-faults refused' : 'level-faults'} role="alert">
      <header>
        <h2>{props.heading}</h2>
        <button type="button" aria-label="Dismiss" onClick={props.close}>
          ×
        </button>
      </header>
      <ol>
        {worst.slice(0, MAX_SHOWN).map((problem) => (
          <li key={formatProblem(problem)}>
            <code>{`${problem.file}:${problem.line}:${problem.column}: `}</code>
            {problem.message}
            {broken && problem.excerpt.trim() && <pre>{problem.excerpt.trim()}</pre>}
          </li>
        ))}
      </ol>
      {worst.length > MAX_SHOWN && <p>And {worst.length - MAX_SHOWN} more, which “lampblack check” lists.</p>}
      {broken && <p>The last good level plays on.</p>}
    </section>
  );
}

/**
 * Shows a level's errors or warnings over the running game, and takes only Escape from it. An empty list removes the
 * panel.
 */
export function showProblemsPanel(root: HTMLElement, heading: string, problems: readonly Problem[]): void {
  const close = (): void => render(null, root);
  render(problems.length > 0 && <ProblemsPanel heading={heading} problems={problems} close={close} />, root);
}
