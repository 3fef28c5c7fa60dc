import { NOBODY } from '../../../ecs/index.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { MAX_TOOL_FRAME_SECONDS } from '../../debugger/free-camera.ts';
import { resetCanvas } from '../../drawing/canvas.ts';
import { drawLabels } from '../../drawing/labels.ts';
import { Pen } from '../../drawing/pen.ts';
import { NO_FILTER } from '../../filter.ts';
import { deliveryLayers } from '../../overlay/layers/deliveries.ts';
import type { Workspace } from '../workspace.ts';
import { drawGizmos } from './draw-gizmos.ts';
import { drawPlanView } from './draw-plan.ts';
import { ViewportPointer } from './pointer.ts';

const MOVE_KEYS = /^(Key[WASDQE]|Shift)/;
/** Shadow maps update a few at a time, so the preview is drawn for this many frames after each change. */
const FRAMES_TO_SETTLE = 3;
/** Time in milliseconds between refreshes of the trial's log. */
const LOG_PERIOD = 400;

/** Runs the frame loop that draws the level under the panels. It redraws only when something has changed. */
export class Viewport {
  canvas: HTMLCanvasElement | null = null;
  readonly pointer: ViewportPointer;
  private readonly held = new Set<string>();
  private isStale = true;
  private framesToDraw = 0;
  /** The inputs of the last preview that was drawn, which are compared to detect a change. */
  private drawnInputs: readonly unknown[] = [];
  private logRefreshedAt = 0;

  constructor(private readonly workspace: Workspace) {
    this.pointer = new ViewportPointer(workspace, () => this.invalidate());
  }

  run(signal: AbortSignal): void {
    let last = performance.now();
    const frame = (now: number): void => {
      if (signal.aborted) return;
      requestAnimationFrame(frame);
      this.frame(clamp((now - last) / 1000, 0, MAX_TOOL_FRAME_SECONDS));
      last = now;
    };
    this.held.clear();
    this.drawnInputs = [];
    requestAnimationFrame(frame);
    addEventListener('keyup', ({ code }) => this.held.delete(code), { signal });
    addEventListener('blur', () => this.held.clear(), { signal });
    addEventListener('resize', () => this.invalidate(), { signal });
  }

  invalidate(): void {
    this.isStale = true;
  }

  onKeyDown({ code, ctrlKey, metaKey }: KeyboardEvent): void {
    if (MOVE_KEYS.test(code) && !ctrlKey && !metaKey) this.held.add(code);
  }

  private frame(seconds: number): void {
    const { workspace, held } = this;
    const { preview, fly, options, project } = workspace;
    const { mission } = project;
    if ([...held].some((code) => !code.startsWith('Shift'))) {
      workspace.view.moveByKeys((code) => held.has(code), seconds);
      this.invalidate();
    }
    if (mission && preview.advance(mission, seconds)) {
      this.invalidate();
      if (performance.now() - this.logRefreshedAt > LOG_PERIOD || preview.trial?.isOver) {
        this.logRefreshedAt = performance.now();
        workspace.refresh();
      }
    }
    if (this.isStale) this.drawCanvas();
    if (!mission || workspace.inPlan) return;
    const { eye, yaw, pitch } = fly.camera;
    const from = [
      mission,
      eye,
      yaw,
      pitch,
      options.workLight,
      preview.version,
      preview.trial?.game.tick,
      innerWidth,
      innerHeight,
    ];
    if (from.some((each, index) => each !== this.drawnInputs[index]))
      [this.drawnInputs, this.framesToDraw] = [from, FRAMES_TO_SETTLE];
    if (this.framesToDraw > 0 && preview.draw(mission, { eye, yaw, pitch }, seconds, options.workLight))
      this.framesToDraw--;
  }

  private drawCanvas(): void {
    const { workspace } = this;
    const { model, plan, preview, options } = workspace;
    const context = resetCanvas(this.canvas);
    this.isStale = false;
    if (!context || !model) return;
    const pen = new Pen(context, workspace.view.projection(model));
    if (workspace.inPlan) drawPlanView(context, plan, model, options.grid);
    if (preview.trial) {
      const { game, streams } = preview.trial;
      const frame = { game, streams, filter: NO_FILTER, now: game.tick, nearby: [], inspected: NOBODY };
      for (const layer of deliveryLayers(frame)) layer.draw(pen);
    } else drawGizmos(pen, workspace, model);
    this.pointer.draw(pen, model);
    const panels = [...document.querySelectorAll('.editor .pane')].map((pane) => pane.getBoundingClientRect());
    drawLabels(context, pen.labels, pen.projection, panels);
  }
}
