import type { Model } from '../../../content/edit/model.ts';
import type { Projection } from '../../drawing/lens.ts';
import type { Pen } from '../../drawing/pen.ts';
import type { Aim } from '../viewport/aim.ts';
import type { ToolName, Workspace } from '../workspace.ts';

/** The editor's state and the pointer's state that a tool receives with each event. */
export interface Handling {
  readonly workspace: Workspace;
  readonly model: Model;
  readonly aim: Aim;
  readonly lens: Projection;
  readonly shift: boolean;
  readonly alt: boolean;
}

/** A drag, from press to release. It edits nothing until it ends, so it is one undo step. */
export interface Gesture {
  move(toolContext: Handling): void;
  draw(pen: Pen): void;
  end(): void;
  cancel?(): void;
}

/** A mode of the pointer in the viewport, such as Select or Paint. */
export interface Tool {
  readonly name: ToolName;
  /** Instructions for the status line. */
  readonly hint: string;
  press(toolContext: Handling): Gesture | undefined;
  hover(pen: Pen, toolContext: Handling): void;
  /** Draws the tool's handles, wherever the pointer is. */
  show?(pen: Pen, workspace: Workspace, model: Model): void;
}
