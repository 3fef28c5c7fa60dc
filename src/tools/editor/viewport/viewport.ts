import type { Model } from '../../../content/edit/model.ts';
import { NOBODY } from '../../../ecs/index.ts';
import { clamp } from '../../../space/maths.ts';
import { LONGEST_FRAME } from '../../debugger/free-camera.ts';
import { freshContext } from '../../drawing/canvas.ts';
import { writeLabels } from '../../drawing/labels.ts';
import type { Projection, Spot } from '../../drawing/lens.ts';
import { Pen } from '../../drawing/pen.ts';
import { NO_FILTER } from '../../filter.ts';
import { deliveryLayers } from '../../overlay/layers/deliveries.ts';
import type { Gesture, Handling } from '../tools/tool.ts';
import { toolNamed } from '../tools/tools.ts';
import type { Workspace } from '../workspace.ts';
import type { Aim } from './aim.ts';
import { drawMarks } from './draw-marks.ts';
import { drawPlan } from './draw-plan.ts';

const TRAVEL_KEYS = /^(Key[WASDQE]|Shift)/;
/** Shadows are redrawn a few at a time, so the picture is drawn this often after it has changed. */
const FRAMES_TO_SETTLE = 3;
/** Milliseconds between two showings of a trial's account. */
const ACCOUNT_PERIOD = 400;

/** The level under the panels, and the pointer on it. It draws only when something has changed. */
export class Viewport {
  canvas: HTMLCanvasElement | null = null;
  private pointer: Spot | undefined;
  private modifiers = { shift: false, alt: false };
  private gesture: Gesture | undefined;
  private readonly held = new Set<string>();
  private isStale = true;
  private picturesDue = 0;
  /** All that the last picture was drawn from. */
  private pictured: readonly unknown[] = [];
  private accountedAt = 0;

  constructor(private readonly workspace: Workspace) {}

  run(signal: AbortSignal): void {
    let last = performance.now();
    const frame = (now: number): void => {
      if (signal.aborted) return;
      requestAnimationFrame(frame);
      this.frame(clamp((now - last) / 1000, 0, LONGEST_FRAME));
      last = now;
    };
    this.held.clear();
    this.pictured = [];
    requestAnimationFrame(frame);
    addEventListener('keyup', ({ code }) => this.held.delete(code), { signal });
    addEventListener('blur', () => this.held.clear(), { signal });
    addEventListener('resize', () => this.invalidate(), { signal });
  }

  invalidate(): void {
    this.isStale = true;
  }

  hold({ code, ctrlKey, metaKey }: KeyboardEvent): void {
    if (TRAVEL_KEYS.test(code) && !ctrlKey && !metaKey) this.held.add(code);
  }

  /** False if none was under way. */
  dropGesture(): boolean {
    const { gesture } = this;
    this.gesture = undefined;
    gesture?.cancel?.();
    this.invalidate();
    return gesture !== undefined;
  }

  readonly onPointerDown = (event: PointerEvent): void => {
    // A field that is being typed in is committed before the selection changes.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.canvas?.setPointerCapture(event.pointerId);
    const handling = this.follow(event);
    if (event.button === 0 && handling) this.gesture = toolNamed(this.workspace.options.tool).press(handling);
  };

  readonly onPointerMove = (event: PointerEvent): void => {
    const { pointer = { x: event.clientX, y: event.clientY } } = this;
    if (event.buttons > 1) this.workspace.eye.drag(event.clientX - pointer.x, event.clientY - pointer.y);
    const handling = this.follow(event, this.gesture !== undefined);
    if (handling) this.gesture?.move(handling);
  };

  readonly onPointerUp = (event: PointerEvent): void => {
    const { gesture } = this;
    const handling = this.follow(event);
    this.gesture = undefined;
    if (!handling) return;
    gesture?.move(handling);
    gesture?.end();
  };

  readonly onPointerLeave = (): void => {
    this.pointer = undefined;
    this.invalidate();
  };

  readonly onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const notches = -event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3);
    this.workspace.eye.zoom(clamp(notches, -3, 3), { x: event.clientX, y: event.clientY });
    this.invalidate();
  };

  private follow({ clientX: x, clientY: y, shiftKey, altKey }: PointerEvent, aims = true): Handling | undefined {
    this.pointer = { x, y };
    this.modifiers = { shift: shiftKey, alt: altKey };
    this.invalidate();
    return aims ? this.handling() : undefined;
  }

  private handling(): Handling | undefined {
    const { workspace, pointer } = this;
    const { model, fly, plan, host } = workspace;
    if (!model || !pointer) return undefined;
    const aim: Aim = workspace.inPlan ? plan.aim(model, pointer) : fly.aim(host.view.camera, model, pointer);
    return { workspace, model, aim, lens: this.lens(model), ...this.modifiers };
  }

  private lens(model: Model): Projection {
    const { inPlan, plan, fly, host } = this.workspace;
    return inPlan ? plan : fly.lens(host.view.camera, model);
  }

  private frame(seconds: number): void {
    const { workspace, held } = this;
    const { picture, fly, options, project } = workspace;
    const { mission } = project;
    if ([...held].some((code) => !code.startsWith('Shift'))) {
      workspace.eye.travel((code) => held.has(code), seconds);
      this.invalidate();
    }
    if (mission && picture.advance(mission, seconds)) {
      this.invalidate();
      if (performance.now() - this.accountedAt > ACCOUNT_PERIOD || picture.trial?.isOver) {
        this.accountedAt = performance.now();
        workspace.refresh();
      }
    }
    if (this.isStale) this.drawMarks();
    if (!mission || workspace.inPlan) return;
    const { eye, yaw, pitch } = fly.camera;
    const from = [
      mission,
      eye,
      yaw,
      pitch,
      options.workLight,
      picture.version,
      picture.trial?.game.tick,
      innerWidth,
      innerHeight,
    ];
    if (from.some((each, index) => each !== this.pictured[index]))
      [this.pictured, this.picturesDue] = [from, FRAMES_TO_SETTLE];
    if (this.picturesDue > 0 && picture.draw(mission, { eye, yaw, pitch }, seconds, options.workLight))
      this.picturesDue--;
  }

  private drawMarks(): void {
    const { workspace } = this;
    const { model, plan, picture, options } = workspace;
    const context = freshContext(this.canvas);
    this.isStale = false;
    if (!context || !model) return;
    const pen = new Pen(context, this.lens(model));
    if (workspace.inPlan) drawPlan(context, plan, model, options.grid);
    if (picture.trial) {
      const { game, traffic } = picture.trial;
      const scene = { game, traffic, filter: NO_FILTER, now: game.tick, nearby: [], inspected: NOBODY };
      for (const layer of deliveryLayers(scene)) layer.draw(pen);
    } else drawMarks(pen, workspace, model);
    const handling = this.gesture ? undefined : this.handling();
    this.gesture?.draw(pen);
    toolNamed(options.tool).show?.(pen, workspace, model);
    if (handling) toolNamed(options.tool).hover(pen, handling);
    const panels = [...document.querySelectorAll('.editor .pane')].map((pane) => pane.getBoundingClientRect());
    writeLabels(context, pen.labels, pen.lens, panels);
  }
}
