import type { JSX } from 'preact';
import { COMMANDS, type Command } from '../commands.ts';
import { Pick, Typed } from '../forms/inputs.tsx';
import { TOOLS } from '../tools/tools.ts';
import { GRIDS, type ToolName, type Workspace } from '../workspace.ts';

/** The option that holds the height of the boxes that each tool draws. */
const HEIGHTS: Partial<Record<ToolName, 'roomHeight' | 'solidHeight'>> = { Room: 'roomHeight', Solid: 'solidHeight' };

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
      {label} <Typed label={label} type="number" text={String(value)} commit={(text) => set(Number(text))} />
    </label>
  );
}

export function Toolbar({ workspace }: { readonly workspace: Workspace }): JSX.Element {
  const { options, plan, inPlan, project, host } = workspace;
  const { draft, unsaved } = project.desk;
  const height = HEIGHTS[options.tool];
  const button = (
    text: string,
    title: string,
    command: Command,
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
        {TOOLS.map(({ name }, index) => (
          <button
            type="button"
            key={name}
            aria-label={name}
            aria-pressed={options.tool === name}
            onClick={() => workspace.set({ tool: name })}
          >
            <small>{index + 1}</small> {name}
          </button>
        ))}
      </div>
      {height && (
        <NumberOption
          label="Height"
          value={options[height]}
          set={(metres) => workspace.set({ [height]: Math.max(GRIDS[0], metres) })}
        />
      )}
      {options.tool === 'Try' && (
        <NumberOption label="Intensity" value={options.intensity} set={(intensity) => workspace.set({ intensity })} />
      )}
      <div class="cluster">
        {button('Plan', 'P', COMMANDS.togglePlan, { 'aria-pressed': inPlan })}
        {inPlan && <NumberOption label="Floor" value={plan.floor} set={setFloor} />}
        {inPlan && button('▲', 'The storey above: ]', COMMANDS.storeyUp)}
        {inPlan && button('▼', 'The storey below: [', COMMANDS.storeyDown)}
        {!inPlan && (
          <button
            type="button"
            title="More light than the game has"
            aria-pressed={options.workLight}
            onClick={() => workspace.set({ workLight: !options.workLight })}
          >
            Work light
          </button>
        )}
      </div>
      <label title="G and Shift+G">
        Grid{' '}
        <Pick
          label="Grid"
          choices={GRIDS.map(String)}
          value={String(options.grid)}
          pick={(grid) => workspace.set({ grid: Number(grid) })}
        />
      </label>
      <div class="cluster last">
        {button('Undo', `${draft.undoes ?? 'Nothing to undo'}: Ctrl+Z`, COMMANDS.undo, { disabled: !draft.undoes })}
        {button('Redo', `${draft.redoes ?? 'Nothing to redo'}: Ctrl+Y`, COMMANDS.redo, { disabled: !draft.redoes })}
        <button
          type="button"
          title={`Discard the unsaved work in ${[...unsaved.keys()].join(', ') || 'every file'}. This can be undone`}
          disabled={unsaved.size === 0}
          onClick={() => void project.revert([...unsaved.keys()])}
        >
          Revert
        </button>
        {button(`${host.origin.write ? 'Save' : 'Download'}${unsaved.size > 0 ? ' •' : ''}`, 'Ctrl+S', COMMANDS.save, {
          class: unsaved.size > 0 ? 'own' : undefined,
        })}
        {button('Play', 'F2 plays from here, and Shift+F2 from the start', COMMANDS.play)}
      </div>
    </header>
  );
}
