import type { Model } from '../../../content/edit/model.ts';
import { clamp } from '../../../space/math/scalar.ts';
import type { Spot } from '../../drawing/lens.ts';
import type { Pen } from '../../drawing/pen.ts';
import type { Gesture, Handling } from '../tools/tool.ts';
import { toolNamed } from '../tools/tools.ts';
import type { Workspace } from '../workspace.ts';

/** The pointer over the level. Its first button works the tool in hand; the others, and the wheel, move the view. */
export class Pointer {
  private spot: Spot | undefined;
  private modifiers = { shift: false, alt: false };
  private gesture: Gesture | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly onChange: () => void,
  ) {}

  /** For the canvas. */
  readonly handlers = {
    onPointerDown: (event: PointerEvent & { readonly currentTarget: Element }): void => {
      // A field that is being typed in is committed before the selection changes.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      event.currentTarget.setPointerCapture(event.pointerId);
      this.follow(event);
      const handling = event.button === 0 && this.handling();
      if (handling) this.gesture = toolNamed(this.workspace.options.tool).press(handling);
    },
    onPointerMove: (event: PointerEvent): void => {
      const { spot, gesture } = this;
      if (spot && event.buttons > 1) this.workspace.view.drag(event.clientX - spot.x, event.clientY - spot.y);
      this.follow(event);
      const handling = gesture && this.handling();
      if (handling) gesture.move(handling);
    },
    onPointerUp: (event: PointerEvent): void => {
      const { gesture } = this;
      this.gesture = undefined;
      this.follow(event);
      const handling = gesture && this.handling();
      if (!handling) return;
      gesture.move(handling);
      gesture.end();
    },
    onPointerCancel: (): void => void this.dropGesture(),
    onPointerLeave: (): void => {
      this.spot = undefined;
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

  /** False if none was under way. */
  dropGesture(): boolean {
    const { gesture } = this;
    this.gesture = undefined;
    gesture?.cancel?.();
    this.onChange();
    return gesture !== undefined;
  }

  /** The drag that is under way, or else what a click would do. */
  draw(pen: Pen, model: Model): void {
    const { workspace, gesture } = this;
    const tool = toolNamed(workspace.options.tool);
    gesture?.draw(pen);
    tool.show?.(pen, workspace, model);
    const handling = !gesture && this.handling();
    if (handling) tool.hover(pen, handling);
  }

  private follow({ clientX: x, clientY: y, shiftKey, altKey }: PointerEvent): void {
    this.spot = { x, y };
    this.modifiers = { shift: shiftKey, alt: altKey };
    this.onChange();
  }

  private handling(): Handling | undefined {
    const { workspace, spot } = this;
    const { model, view } = workspace;
    return model && spot && { workspace, model, aim: view.aim(model, spot), lens: view.lens(model), ...this.modifiers };
  }
}
