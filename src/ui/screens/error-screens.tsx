import type { ComponentChildren, JSX } from 'preact';
import { formatProblem, type Problem } from '../../content/problems.ts';
import { Menu, type Choice } from './menu.tsx';
import type { BareActions, Screen } from './screen.ts';

const MAX_PROBLEMS = 50;
/** An excerpt keeps at most this many characters before the error. */
const EXCERPT_LEAD = 80;

function ErrorScreen(props: {
  heading: string;
  actions: BareActions;
  first?: Choice;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="screen opaque trouble">
      <div role="alert">
        <h1>{props.heading}</h1>
        {props.children}
      </div>
      <Menu
        choices={[
          ...(props.first ? [props.first] : []),
          { text: 'Try again', choose: props.actions.reload },
          { text: 'Back to the title', choose: props.actions.toTitle },
        ]}
      />
    </section>
  );
}

function Excerpt({ excerpt, column }: Problem): JSX.Element | null {
  const at = Math.min(column - 1, EXCERPT_LEAD);
  const token = /^(?:"(?:[^"\\]|\\.)*"|[\w.-]+|.)/u.exec(excerpt.slice(at))?.[0] ?? '';
  return excerpt.trim() === '' ? null : (
    <pre>
      {excerpt.slice(0, at).trimStart()}
      <mark>{token || ' '}</mark>
      {excerpt.slice(at + token.length)}
    </pre>
  );
}

export function ProblemsScreen({
  problems,
  actions,
}: {
  problems: readonly Problem[];
  actions: BareActions;
}): JSX.Element {
  return (
    <ErrorScreen heading="This level cannot be played" actions={actions}>
      <ol>
        {problems.slice(0, MAX_PROBLEMS).map((problem) => (
          <li key={formatProblem(problem)} class={problem.severity}>
            <code>{`${problem.file}:${problem.line}:${problem.column}: ${problem.severity}: `}</code>
            <p>{problem.message}</p>
            <Excerpt {...problem} />
          </li>
        ))}
      </ol>
      {problems.length > MAX_PROBLEMS && <p class="aside">And {problems.length - MAX_PROBLEMS} more.</p>}
    </ErrorScreen>
  );
}

export function TouchOnlyScreen({ goOn }: { readonly goOn: () => void }): JSX.Element {
  return (
    <section class="screen opaque trouble">
      <div role="alert">
        <h1>Lampblack cannot be played by touch</h1>
        <p>It needs a keyboard and a mouse, or a gamepad. Open this page on a computer, or connect one.</p>
      </div>
      <Menu choices={[{ text: 'I have one: go on', choose: goOn }]} />
    </section>
  );
}

export function FailureScreen(props: Extract<Screen, { kind: 'failure' }> & { actions: BareActions }): JSX.Element {
  const { exportRecording: choose } = props;
  const first = choose && { text: 'Export a recording', aside: 'one file that shows how it happened', choose };
  return (
    <ErrorScreen heading="Lampblack cannot go on" actions={props.actions} first={first}>
      <p>{props.summary}</p>
      {props.detail && <pre>{props.detail}</pre>}
    </ErrorScreen>
  );
}
