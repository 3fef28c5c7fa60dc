import type { Model } from '../../../content/edit/model.ts';
import type { Projection } from '../../drawing/lens.ts';
import type { Pen } from '../../drawing/pen.ts';
import type { Aim } from '../viewport/aim.ts';
import type { ToolName, Workspace } from '../workspace.ts';

/** The pointer over the level, at one moment. */
export interface Handling {
  readonly workspace: Workspace;
  readonly model: Model;
  readonly aim: Aim;
  readonly lens: Projection;
  readonly shift: boolean;
  readonly alt: boolean;
}

/** A drag, from the press to the release. It edits nothing before its end, so it is one step of the history. */
export interface Gesture {
  move(handling: Handling): void;
  draw(pen: Pen): void;
  end(): void;
  cancel?(): void;
}

export interface Tool {
  readonly name: ToolName;
  /** How it is used, for the foot of the window. */
  readonly hint: string;
  press(handling: Handling): Gesture | undefined;
  hover(pen: Pen, handling: Handling): void;
  /** What it draws wherever the pointer is. */
  show?(pen: Pen, workspace: Workspace, model: Model): void;
}
