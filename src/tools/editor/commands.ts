import type { EditorModel, LevelItem } from '../../content/edit/editor-model.ts';
import { duplicateItems, removeItems } from '../../content/edit/item-edits.ts';
import { moveItems, rotateItems } from '../../content/edit/transform-items.ts';
import { asOutline, canBecomeOutline, tripleOf } from '../../content/edit/written-shape.ts';
import { wrapAngle } from '../../space/math/scalar.ts';
import { UP, heading, raise, scale, vec, type Vec } from '../../space/math/vector.ts';
import { EDITOR_KEY } from '../../ui/input/actions.ts';
import { closeSketch } from './tools/draw-shapes.ts';
import { EDITOR_TOOLS } from './tools/tools.ts';
import { EYE_HEIGHT } from './viewport/plan-view.ts';
import { GRID_SIZES, type Workspace } from './workspace.ts';

/** An editor action, with its keyboard shortcuts. */
export interface EditorCommand {
  /** Each is `Ctrl+` and the letter printed on the key, or a `KeyboardEvent.code`. `Shift+` may precede either. */
  readonly keys: readonly string[];
  /** The command works even while a text field has focus, and does not auto-repeat. */
  readonly everywhere?: boolean;
  /** While this is false, the keys are left to the browser. */
  applies?(workspace: Workspace): boolean;
  readonly run: (workspace: Workspace) => void;
}

function turnBy(workspace: Workspace, degrees: number): void {
  const { tool, yaw, grid } = workspace.options;
  if (tool === 'Place') workspace.setOptions({ yaw: wrapAngle(yaw + degrees) });
  else
    workspace.edit('Turn', (model) =>
      rotateItems(model, workspace.selection, degrees, grid, workspace.carriedBy(model, workspace.selection)),
    );
}

/** The selected rooms and solids that could be written as outlines. */
export const outlineCandidates = ({ selection }: Workspace, model: EditorModel): LevelItem[] =>
  selection.filter(
    (each) => ['rooms', 'solids'].includes(each.set) && model.owns(each) && canBecomeOutline(model.writtenOf(each)),
  );

function makeOutline(workspace: Workspace): void {
  workspace.edit('Make an outline', (model) =>
    outlineCandidates(workspace, model).flatMap((each) => {
      const home = model.editLocationOf(each);
      return home ? [{ ...home, value: asOutline(model.valueAt(home)) }] : [];
    }),
  );
}

/** While an outline is being drawn, takes back its last corner in place of running an action. */
const unlessSketching =
  (run: EditorCommand['run']) =>
  (workspace: Workspace): void =>
    workspace.sketch.length > 0 ? workspace.setSketch(workspace.sketch.slice(0, -1)) : run(workspace);

const nudge = (key: string, direction: (ahead: number) => Vec): EditorCommand => ({
  keys: [key],
  run(workspace) {
    // Move along the world axis that is closest to the view's direction.
    const ahead = workspace.inPlan ? 0 : Math.round(workspace.fly.camera.yaw / 90) * 90;
    workspace.edit('Move', (model) =>
      moveItems(model, [...workspace.selection, ...workspace.carriedBy(model, workspace.selection)], {
        by: scale(direction(ahead), workspace.options.grid),
      }),
    );
  },
});

const changeGrid = (key: string, step: number): EditorCommand => ({
  keys: [key],
  run: (workspace) =>
    workspace.setOptions({
      grid: GRID_SIZES[GRID_SIZES.indexOf(workspace.options.grid) + step] ?? workspace.options.grid,
    }),
});

const changeStorey = (key: string, step: 1 | -1): EditorCommand => ({
  keys: [key],
  run(workspace) {
    if (workspace.model) workspace.plan.changeStorey(step, workspace.model.mission.terrain);
    workspace.refresh();
  },
});

async function play(workspace: Workspace, fromCamera: boolean): Promise<void> {
  const { project, fly, plan, inPlan, host } = workspace;
  const { eye, yaw, pitch } = fly.camera;
  const vantage = inPlan ? { eye: plan.eye, yaw, pitch: 0 } : { eye, yaw, pitch };
  const { value: mission } = await project.loadPlayable(tripleOf(raise(vantage.eye, -EYE_HEIGHT)));
  if (!mission) {
    workspace.setOptions({ drawer: 'Problems' });
    return workspace.showError('Fix the errors first.');
  }
  const isInRoom = mission.terrain.rooms.at(vantage.eye) !== undefined;
  if (isInRoom || workspace.model?.analysis.start !== undefined)
    host.play(mission, fromCamera && isInRoom ? vantage : undefined);
  else
    workspace.showError('There is nowhere to stand. Bring the middle of the view into a room, or place a PlayerStart.');
}

/** Cancels the first of these that is active: a trial, a half-made outline, link or track, the tool, the selection. */
function cancel(workspace: Workspace): void {
  if (workspace.preview.trial) workspace.preview.endTrial();
  else if (workspace.options.tool === 'Select') workspace.select([]);
  else
    workspace.setOptions({
      tool: workspace.linkSource || workspace.sketch.length > 0 ? workspace.options.tool : 'Select',
    });
}

export const EDITOR_COMMANDS = {
  play: { keys: [EDITOR_KEY], everywhere: true, run: (workspace) => void play(workspace, true) },
  playFromStart: { keys: [`Shift+${EDITOR_KEY}`], everywhere: true, run: (workspace) => void play(workspace, false) },
  save: { keys: ['Ctrl+S'], everywhere: true, run: ({ project }) => void project.save() },
  undo: { keys: ['Ctrl+Z'], run: unlessSketching(({ project }) => void project.undo()) },
  redo: { keys: ['Ctrl+Y', 'Shift+Ctrl+Z'], run: ({ project }) => void project.redo() },
  cancel: { keys: ['Escape'], run: cancel },
  togglePlan: { keys: ['KeyP'], run: (workspace) => workspace.togglePlan() },
  frame: { keys: ['KeyF'], run: (workspace) => workspace.frame() },
  turn: { keys: ['KeyR'], run: (workspace) => turnBy(workspace, 90) },
  turnALittle: { keys: ['Shift+KeyR'], run: (workspace) => turnBy(workspace, 15) },
  makeOutline: { keys: ['KeyO'], run: makeOutline },
  closeOutline: { keys: ['Enter', 'NumpadEnter'], applies: ({ sketch }) => sketch.length > 0, run: closeSketch },
  carryContents: {
    keys: ['KeyC'],
    run: (workspace) => workspace.setOptions({ carriesContents: !workspace.options.carriesContents }),
  },
  duplicate: {
    keys: ['Ctrl+D'],
    run(workspace) {
      const step = Math.max(workspace.options.grid, workspace.snap(1));
      workspace.editAndSelect('Duplicate', (model) => duplicateItems(model, workspace.selection, vec(step, 0, 0)));
    },
  },
  remove: {
    keys: ['Delete', 'Backspace'],
    run: unlessSketching((workspace) => workspace.edit('Delete', (model) => removeItems(model, workspace.selection))),
  },
  ahead: nudge('ArrowUp', (ahead) => heading(ahead)),
  back: nudge('ArrowDown', (ahead) => heading(ahead + 180)),
  left: nudge('ArrowLeft', (ahead) => heading(ahead + 90)),
  right: nudge('ArrowRight', (ahead) => heading(ahead - 90)),
  up: nudge('PageUp', () => UP),
  down: nudge('PageDown', () => scale(UP, -1)),
  coarser: changeGrid('KeyG', 1),
  finer: changeGrid('Shift+KeyG', -1),
  storeyUp: changeStorey('BracketRight', 1),
  storeyDown: changeStorey('BracketLeft', -1),
} satisfies Record<string, EditorCommand>;

function chordOf({ code, key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // On a layout with no Latin letters, shortcuts use their QWERTY positions.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace(/^Key/, '');
  return (shiftKey ? 'Shift+' : '') + (ctrlKey || metaKey ? `Ctrl+${letter}` : code);
}

const ALL: readonly EditorCommand[] = [
  ...Object.values(EDITOR_COMMANDS),
  ...EDITOR_TOOLS.map(({ name }, index): EditorCommand => ({
    keys: [`Digit${index + 1}`],
    run: (workspace) => workspace.setOptions({ tool: name }),
  })),
];

export function editorCommandForKey(event: KeyboardEvent, workspace: Workspace): EditorCommand | undefined {
  const chord = chordOf(event);
  return ALL.find((command) => command.keys.includes(chord) && (command.applies?.(workspace) ?? true));
}
