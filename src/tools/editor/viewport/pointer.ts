import type { EditorModel } from '../../../content/edit/editor-model.ts';
import { clamp } from '../../../space/math/scalar.ts';
import type { Pen } from '../../drawing/pen.ts';
import type { ScreenPoint } from '../../drawing/projector.ts';
import type { Gesture, ToolContext } from '../tools/tool.ts';
import { toolNamed } from '../tools/tools.ts';
import type { Workspace } from '../workspace.ts';

/**
 * Handles pointer events in the viewport. The first button uses the active tool; the others and the wheel move the
 * view.
 */
export class ViewportPointer {
  private screenPoint: ScreenPoint | undefined;
  private modifiers = { shift: false, alt: false };
  private gesture: Gesture | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly onChange: () => void,
  ) {}

  /** The event handlers for the canvas. */
  readonly handlers = {
    onPointerDown: (event: PointerEvent & { readonly currentTarget: Element }): void => {
      // Commit the focused field before the selection changes.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      event.currentTarget.setPointerCapture(event.pointerId);
      this.trackPointer(event);
      const toolContext = event.button === 0 && this.toolContext();
      if (toolContext) this.gesture = toolNamed(this.workspace.options.tool).press(toolContext);
    },
    onPointerMove: (event: PointerEvent): void => {
      const { screenPoint, gesture } = this;
      if (screenPoint && event.buttons > 1)
        this.workspace.view.drag(event.clientX - screenPoint.x, event.clientY - screenPoint.y);
      this.trackPointer(event);
      const toolContext = gesture && this.toolContext();
      if (toolContext) gesture.move(toolContext);
    },
    onPointerUp: (event: PointerEvent): void => {
      const { gesture } = this;
      this.gesture = undefined;
      this.trackPointer(event);
      const toolContext = gesture && this.toolContext();
      if (!toolContext) return;
      gesture.move(toolContext);
      gesture.end();
    },
    onPointerCancel: (): void => void this.cancelGesture(),
    onPointerLeave: (): void => {
      this.screenPoint = undefined;
      this.onChange();
    },
    onWheel: (event: WheelEvent): void => {
      event.preventDefault();
      const notches = -event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3);
      this.workspace.view.zoom(clamp(notches, -3, 3), { x: event.clientX, y: event.clientY });
      this.onChange();
    },
    onContextMenu: (event: Event): void => event.preventDefault(),
  };

  /** Cancels the current drag. Returns false if there was none. */
  cancelGesture(): boolean {
    const { gesture } = this;
    this.gesture = undefined;
    gesture?.cancel?.();
    this.onChange();
    return gesture !== undefined;
  }

  /** Draws the current drag, or else a preview of what a click would do. */
  draw(pen: Pen, model: EditorModel): void {
    const { workspace, gesture } = this;
    const tool = toolNamed(workspace.options.tool);
    gesture?.draw(pen);
    tool.drawHandles?.(pen, workspace, model);
    const toolContext = !gesture && this.toolContext();
    if (toolContext) tool.hover(pen, toolContext);
  }

  private trackPointer({ clientX: x, clientY: y, shiftKey, altKey }: PointerEvent): void {
    this.screenPoint = { x, y };
    this.modifiers = { shift: shiftKey, alt: altKey };
    this.onChange();
  }

  private toolContext(): ToolContext | undefined {
    const { workspace, screenPoint } = this;
    const { model, view } = workspace;
    return (
      model &&
      screenPoint && {
        workspace,
        model,
        hit: view.pick(model, screenPoint),
        projection: view.projection(model),
        ...this.modifiers,
      }
    );
  }
}
