import type { ToolName } from '../workspace.ts';
import { roomTool, solidTool } from './draw-shapes.ts';
import { linkTool } from './link.ts';
import { paintTool } from './paint.ts';
import { placeTool } from './place.ts';
import { sculptTool } from './sculpt.ts';
import { selectTool } from './select.ts';
import type { EditorTool } from './tool.ts';
import { trackTool } from './track.ts';
import { tryTool } from './try.ts';

/** The tools, in the order of the digit keys that select them. */
export const EDITOR_TOOLS: readonly EditorTool[] = [
  selectTool,
  roomTool,
  solidTool,
  paintTool,
  placeTool,
  linkTool,
  tryTool,
  sculptTool,
  trackTool,
];

export const toolNamed = (name: ToolName): EditorTool => EDITOR_TOOLS.find((tool) => tool.name === name) ?? selectTool;
