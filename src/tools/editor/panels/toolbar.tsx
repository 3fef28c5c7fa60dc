import type { JSX } from 'preact';
import { EDITOR_COMMANDS, type EditorCommand } from '../commands.ts';
import { Dropdown, TextField } from '../forms/inputs.tsx';
import { EDITOR_TOOLS } from '../tools/tools.ts';
import { GRID_SIZES, type ToolName, type Workspace } from '../workspace.ts';

type LengthOption = 'roomHeight' | 'solidHeight' | 'brushRadius' | 'brushDepth';

/** The lengths that each tool takes, by their labels. */
const LENGTHS: Partial<Record<ToolName, Record<string, LengthOption>>> = {
  Room: { Height: 'roomHeight' },
  Solid: { Height: 'solidHeight' },
  Sculpt: { Radius: 'brushRadius', Depth: 'brushDepth' },
};

function NumberOption({
  label,
  value,
  set,
}: {
  label: string;
  value: number;
  set: (value: number) => void;
}): JSX.Element {
  return (
    <label>
      {label} <TextField label={label} type="number" text={String(value)} commit={(text) => set(Number(text))} />
    </label>
  );
}

export function Toolbar({ workspace }: { readonly workspace: Workspace }): JSX.Element {
  const { options, plan, inPlan, project, host } = workspace;
  const { draft, unsaved } = project.workingCopy;
  const button = (
    text: string,
    title: string,
    command: EditorCommand,
    more: { disabled?: boolean; 'aria-pressed'?: boolean; class?: string } = {},
  ): JSX.Element => (
    <button type="button" title={title} onClick={() => command.run(workspace)} {...more}>
      {text}
    </button>
  );
  const setFloor = (floor: number): void => {
    plan.floor = floor;
    workspace.refresh();
  };
  return (
    <header class="pane toolbar">
      <div class="cluster" role="group" aria-label="Tools">
        {EDITOR_TOOLS.map(({ name }, index) => (
          <button
            type="button"
            key={name}
            aria-label={name}
            aria-pressed={options.tool === name}
            onClick={() => workspace.setOptions({ tool: name })}
          >
            <small>{index + 1}</small> {name}
          </button>
        ))}
      </div>
      {Object.entries(LENGTHS[options.tool] ?? {}).map(([label, option]) => (
        <NumberOption
          key={option}
          label={label}
          value={options[option]}
          set={(metres) => workspace.setOptions({ [option]: Math.max(GRID_SIZES[0], metres) })}
        />
      ))}
      {options.tool === 'Try' && (
        <NumberOption
          label="Intensity"
          value={options.intensity}
          set={(intensity) => workspace.setOptions({ intensity })}
        />
      )}
      <div class="cluster">
        {button('Plan', 'P', EDITOR_COMMANDS.togglePlan, { 'aria-pressed': inPlan })}
        {inPlan && <NumberOption label="Floor" value={plan.floor} set={setFloor} />}
        {inPlan && button('▲', 'The storey above: ]', EDITOR_COMMANDS.storeyUp)}
        {inPlan && button('▼', 'The storey below: [', EDITOR_COMMANDS.storeyDown)}
        {!inPlan && (
          <button
            type="button"
            title="More light than the game has"
            aria-pressed={options.workLight}
            onClick={() => workspace.setOptions({ workLight: !options.workLight })}
          >
            Work light
          </button>
        )}
      </div>
      <label title="G and Shift+G">
        Grid{' '}
        <Dropdown
          label="Grid"
          choices={GRID_SIZES.map(String)}
          value={String(options.grid)}
          pick={(grid) => workspace.setOptions({ grid: Number(grid) })}
        />
      </label>
      <div class="cluster last">
        {button('Undo', `${draft.undoLabel ?? 'Nothing to undo'}: Ctrl+Z`, EDITOR_COMMANDS.undo, {
          disabled: !draft.undoLabel,
        })}
        {button('Redo', `${draft.redoLabel ?? 'Nothing to redo'}: Ctrl+Y`, EDITOR_COMMANDS.redo, {
          disabled: !draft.redoLabel,
        })}
        <button
          type="button"
          title={`Discard the unsaved work in ${[...unsaved.keys()].join(', ') || 'every file'}. This can be undone`}
          disabled={unsaved.size === 0}
          onClick={() => void project.revert([...unsaved.keys()])}
        >
          Revert
        </button>
        {button(
          `${host.origin.write ? 'Save' : 'Download'}${unsaved.size > 0 ? ' •' : ''}`,
          'Ctrl+S',
          EDITOR_COMMANDS.save,
          { class: unsaved.size > 0 ? 'own' : undefined },
        )}
        {button('Play', 'F2 plays from here, and Shift+F2 from the start', EDITOR_COMMANDS.play)}
      </div>
    </header>
  );
}
