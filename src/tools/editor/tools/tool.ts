import type { EditorModel } from '../../../content/edit/editor-model.ts';
import type { Vec } from '../../../space/math/vector.ts';
import type { Pen } from '../../drawing/pen.ts';
import type { Projection } from '../../drawing/projector.ts';
import type { PointerHit } from '../viewport/pointer-hit.ts';
import type { ToolName, Workspace } from '../workspace.ts';

/** The editor's state and the pointer's state that a tool receives with each event. */
export interface ToolContext {
  readonly workspace: Workspace;
  readonly model: EditorModel;
  readonly hit: PointerHit;
  readonly projection: Projection;
  readonly shift: boolean;
  readonly alt: boolean;
}

/** A drag, from press to release. It edits nothing until it ends, so it is one undo step. */
export interface Gesture {
  move(toolContext: ToolContext): void;
  draw(pen: Pen): void;
  end(): void;
  cancel?(): void;
}

/** A point on the selection that can be dragged to reshape or turn it. */
export interface Handle {
  readonly at: Vec;
  /** Where a line that joins it to its item starts. */
  readonly stem?: Vec;
  readonly glyph: 'dot' | 'ring' | 'fullDiamond';
  readonly hint: string;
  grab(toolContext: ToolContext): Gesture | undefined;
}

/** A mode of the pointer in the viewport, such as Select or Paint. */
export interface EditorTool {
  readonly name: ToolName;
  /** Instructions for the status line. */
  hint(workspace: Workspace): string;
  press(toolContext: ToolContext): Gesture | undefined;
  hover(pen: Pen, toolContext: ToolContext): void;
  /** Draws the tool's handles, wherever the pointer is. */
  drawHandles?(pen: Pen, workspace: Workspace, model: EditorModel): void;
}
