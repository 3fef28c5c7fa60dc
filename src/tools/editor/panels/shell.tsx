import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { toolNamed } from '../tools/tools.ts';
import type { Viewport } from '../viewport/viewport.ts';
import type { Workspace } from '../workspace.ts';
import { WiringGraph } from './graph.tsx';
import { Inspector } from './inspector.tsx';
import { Outliner } from './outliner.tsx';
import { Palette } from './palette.tsx';
import type { EditorPanelProps } from './parts.tsx';
import { ProblemsPanel } from './problems.tsx';
import { Prompts } from './prompts.tsx';
import { Toolbar } from './toolbar.tsx';
import { TrialLog } from './trial-log.tsx';
import { TypeTree } from './type-tree.tsx';

const TABS = ['Palette', 'Things', 'Types'] as const;
const NAVIGATION_HINTS = {
  plan: 'WASD or the right button pans, and the wheel zooms.',
  fly: 'WASD, Q and E fly, and the right button looks.',
};

function Browser(props: EditorPanelProps): JSX.Element {
  const { tool } = props.workspace.options;
  const [tab, setTab] = useState<(typeof TABS)[number]>('Palette');
  useEffect(() => {
    if (tool !== 'Select') setTab('Palette');
  }, [tool]);
  return (
    <aside class="pane browser" aria-label="Browser">
      <nav class="cluster">
        {TABS.map((name) => (
          <button type="button" key={name} aria-pressed={name === tab} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
      </nav>
      {tab === 'Palette' && <Palette key={tool === 'Select' ? 'Place' : tool} {...props} />}
      {tab === 'Things' && <Outliner {...props} />}
      {tab === 'Types' && <TypeTree {...props} />}
    </aside>
  );
}

/** The editor's root component, which lays out the viewport and all the panels. */
export function EditorShell({
  workspace,
  viewport,
}: {
  readonly workspace: Workspace;
  readonly viewport: Viewport;
}): JSX.Element {
  const { model, options, project, preview, inPlan } = workspace;
  const { notice, problems } = project;
  const drawer = model ? options.drawer : 'Problems';
  const tab = (name: 'Problems' | 'Graph', text: string = name, kind = ''): JSX.Element => (
    <button
      type="button"
      class={kind}
      aria-pressed={drawer === name}
      onClick={() => workspace.setOptions({ drawer: drawer === name ? undefined : name })}
    >
      {text}
    </button>
  );
  return (
    <div class="editor">
      <canvas
        aria-label="Level"
        class={inPlan || !project.mission ? 'backed' : undefined}
        ref={(canvas) => void (viewport.canvas = canvas)}
        {...viewport.pointer.handlers}
      />
      <Toolbar workspace={workspace} />
      {model && <Browser workspace={workspace} model={model} />}
      <Prompts workspace={workspace} />
      <aside class="pane details" aria-label="Inspector" key={workspace.selection.at(0)?.key}>
        {preview.trial && <TrialLog trial={preview.trial} end={() => preview.endTrial()} />}
        {!preview.trial && model && <Inspector workspace={workspace} model={model} />}
        {!model && (
          <p class="problem error">
            This cannot be edited here until the problem below is fixed. Fix it in a text editor, and save it.
          </p>
        )}
      </aside>
      {drawer && (
        <section class={`pane tray ${drawer.toLowerCase()}-tray`} aria-label={drawer}>
          {drawer === 'Graph' && model ? (
            <WiringGraph workspace={workspace} model={model} />
          ) : (
            <ProblemsPanel workspace={workspace} />
          )}
        </section>
      )}
      <footer class="pane status">
        <div class="cluster">
          {tab(
            'Problems',
            `Problems ${problems.length}`,
            project.hasErrors ? 'wrong' : problems.length > 0 ? 'own' : '',
          )}
          {tab('Graph')}
        </div>
        <p role="status" class={notice ? (notice.bad ? 'wrong' : 'own') : 'faint'}>
          {notice?.text ?? `${toolNamed(options.tool).hint(workspace)} ${NAVIGATION_HINTS[inPlan ? 'plan' : 'fly']}`}
        </p>
      </footer>
    </div>
  );
}
