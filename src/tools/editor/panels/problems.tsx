import type { JSX } from 'preact';
import { nameOfItem } from '../../../content/edit/editor-model.ts';
import type { Workspace } from '../workspace.ts';

const MAX_LISTED = 200;

/** Lists the problems that `lampblack check` would report. A click selects the item whose definition has the problem. */
export function ProblemsPanel({ workspace }: { readonly workspace: Workspace }): JSX.Element {
  const { model, project } = workspace;
  const { problems, checker } = project;
  return (
    <div class="listing">
      {problems.slice(0, MAX_LISTED).map((problem, index) => {
        const { severity, message, file, line, column } = problem;
        const culprit = model?.itemAtProblem(problem);
        return (
          <button
            type="button"
            key={index}
            class={`problem ${severity}`}
            onClick={() => (culprit ? workspace.selectAndFrame(culprit) : workspace.select([]))}
          >
            <b>{severity}</b> <small>{`${culprit ? `${nameOfItem(culprit)}, ` : ''}${file}:${line}:${column}`}</small>{' '}
            {message}
          </button>
        );
      })}
      {problems.length > MAX_LISTED && <p class="help">And {problems.length - MAX_LISTED} more.</p>}
      {checker.failure && <p class="problem error">The design could not be checked: {checker.failure}</p>}
      {!checker.warnings && <p class="help">Checking the design…</p>}
      {checker.warnings && problems.length === 0 && <p class="help">No problems.</p>}
    </div>
  );
}
