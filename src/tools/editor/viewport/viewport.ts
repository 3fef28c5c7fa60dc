import { NOBODY } from '../../../ecs/index.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { LONGEST_FRAME } from '../../debugger/free-camera.ts';
import { freshContext } from '../../drawing/canvas.ts';
import { writeLabels } from '../../drawing/labels.ts';
import { Pen } from '../../drawing/pen.ts';
import { NO_FILTER } from '../../filter.ts';
import { deliveryLayers } from '../../overlay/layers/deliveries.ts';
import type { Workspace } from '../workspace.ts';
import { drawMarks } from './draw-marks.ts';
import { drawPlan } from './draw-plan.ts';
import { Pointer } from './pointer.ts';

const TRAVEL_KEYS = /^(Key[WASDQE]|Shift)/;
/** Shadows are redrawn a few at a time, so the picture is drawn this often after it has changed. */
const FRAMES_TO_SETTLE = 3;
/** Milliseconds between two showings of a trial's account. */
const ACCOUNT_PERIOD = 400;

/** The level under the panels. It draws only when something has changed. */
export class Viewport {
  canvas: HTMLCanvasElement | null = null;
  readonly pointer: Pointer;
  private readonly held = new Set<string>();
  private isStale = true;
  private picturesDue = 0;
  /** All that the last picture was drawn from. */
  private pictured: readonly unknown[] = [];
  private accountedAt = 0;

  constructor(private readonly workspace: Workspace) {
    this.pointer = new Pointer(workspace, () => this.invalidate());
  }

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

  private frame(seconds: number): void {
    const { workspace, held } = this;
    const { picture, fly, options, project } = workspace;
    const { mission } = project;
    if ([...held].some((code) => !code.startsWith('Shift'))) {
      workspace.view.travel((code) => held.has(code), seconds);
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
    const pen = new Pen(context, workspace.view.lens(model));
    if (workspace.inPlan) drawPlan(context, plan, model, options.grid);
    if (picture.trial) {
      const { game, traffic } = picture.trial;
      const scene = { game, traffic, filter: NO_FILTER, now: game.tick, nearby: [], inspected: NOBODY };
      for (const layer of deliveryLayers(scene)) layer.draw(pen);
    } else drawMarks(pen, workspace, model);
    this.pointer.draw(pen, model);
    const panels = [...document.querySelectorAll('.editor .pane')].map((pane) => pane.getBoundingClientRect());
    writeLabels(context, pen.labels, pen.lens, panels);
  }
}
