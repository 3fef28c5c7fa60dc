import { createRef, render } from 'preact';
import type { PerspectiveCamera } from 'three';
import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { Game } from '../../game/game.ts';
import type { Body } from '../../space/body.ts';
import { boxAround } from '../../space/box.ts';
import { toTicks } from '../../space/time.ts';
import { mix, vec } from '../../space/vector.ts';
import { hullEdges } from './drawing/figures.ts';
import { writeLabels } from './drawing/labels.ts';
import { FURTHEST, Lens } from './drawing/lens.ts';
import { Pen } from './drawing/pen.ts';
import type { Rect } from './drawing/place-labels.ts';
import type { Layer } from './layers/layer.ts';
import { layersOf } from './layers/layers.ts';
import { Legend } from './legend.ts';
import { INK } from './palette.ts';
import { InspectorPanel } from './panels/inspector-panel.tsx';
import { LegendPanel, Warnings } from './panels/legend-panel.tsx';
import './panels/overlay.css';
import { pick } from './pick.ts';
import { reportOn } from './report.ts';
import { Traffic, type Span } from './traffic.ts';

/** Figures that changed every frame could not be read. */
const PANEL_TICKS = toTicks(0.2);
/** A thing stays in the inspector this long after the crosshair slips off it. */
const HOLD_TICKS = toTicks(1);

/** No label is put over these. */
const KEPT_CLEAR = '.panel, .gem, .tools, .standing, .captions p, .prompt span, .mark';

/** Draws the simulation over its picture. It only reads the game. */
export class Overlay {
  private readonly canvas = createRef<HTMLCanvasElement>();
  private readonly legend = new Legend();
  private readonly traffic: Traffic;
  private layers: readonly Layer[] = [];
  private inspected = NOBODY;
  private pinned = false;
  private lookedAt = 0;
  private panelsDue = 0;
  private panels: readonly Rect[] = [];

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    private readonly camera: PerspectiveCamera,
  ) {
    this.traffic = new Traffic(game);
  }

  /** @param past The deliveries so far, with which it catches up. */
  open(past: Span): void {
    this.traffic.recall(past);
    this.inspect(NOBODY, false);
    this.showPanels();
    this.panelsDue = 0;
  }

  close(): void {
    this.layers = [];
    render(null, this.root);
  }

  afterTick(): void {
    this.traffic.afterTick();
  }

  /** True if the key was taken. */
  onKey(code: string): boolean {
    const { legend, layers } = this;
    if (code === 'ArrowDown' || code === 'ArrowUp') legend.move(legend.rows(layers), code === 'ArrowUp' ? -1 : 1);
    else if (code === 'Enter') legend.toggle(legend.rows(layers));
    else if (code === 'ArrowRight' || code === 'ArrowLeft') this.turnPage(code === 'ArrowLeft' ? -1 : 1);
    else if (code === 'KeyT') this.inspect(this.inspected, !this.pinned);
    else if (code === 'KeyY') this.inspect(this.game.player, true);
    else return false;
    this.panelsDue = 0;
    return true;
  }

  /** Call it after the view has drawn, since it takes the camera from there. */
  draw(blend: number): void {
    const { game, traffic } = this;
    const context = this.clearCanvas();
    if (!context) return;
    const lens = new Lens(this.camera, game.space, innerWidth, innerHeight);
    const nearby = game.space.bodies.within(boxAround(lens.eye, vec(FURTHEST, FURTHEST, FURTHEST)));
    this.followGaze(lens, nearby);
    this.layers = layersOf({ game, traffic, now: game.tick + blend, nearby, inspected: this.inspected });
    if (game.tick >= this.panelsDue) this.showPanels();

    const pen = new Pen(context, lens);
    for (const layer of this.layers.toReversed()) if (this.legend.isOn(layer)) layer.draw(pen);
    const body = this.inspected === game.player ? undefined : game.space.bodies.of(this.inspected);
    if (body) bracket(pen, body);
    const crosshair = { x: lens.width / 2 - 8, y: lens.height / 2 - 8, width: 16, height: 16 };
    writeLabels(context, pen.labels, lens, [...this.panels, crosshair]);
  }

  private followGaze({ eye, forward }: Lens, nearby: readonly Body[]): void {
    const { game } = this;
    if (this.pinned && game.world.exists(this.inspected)) return;
    const picked = pick(game, nearby, eye, forward);
    if (picked !== NOBODY) this.lookedAt = game.tick;
    const held = picked === NOBODY && game.world.exists(this.inspected) && game.tick - this.lookedAt < HOLD_TICKS;
    if (!held && picked !== this.inspected) this.inspect(picked, false);
  }

  private inspect(entity: Entity, pinned: boolean): void {
    this.inspected = entity;
    this.pinned = pinned && entity !== NOBODY;
    this.panelsDue = 0;
  }

  private turnPage(step: 1 | -1): void {
    const pages = this.root.querySelector('.pages');
    pages?.scrollBy(0, step * pages.clientHeight * 0.85);
  }

  private showPanels(): void {
    const { game, inspected, root } = this;
    const report = game.world.exists(inspected) ? reportOn(game, this.traffic, inspected) : undefined;
    render(
      <div class="overlay">
        <canvas ref={this.canvas} />
        <LegendPanel rows={this.legend.rows(this.layers)} />
        <InspectorPanel report={report} pinned={this.pinned} />
        <Warnings warnings={[...game.record.warnings]} />
      </div>,
      root,
    );
    root.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
    this.panels = [...document.querySelectorAll(KEPT_CLEAR)].map((panel) => panel.getBoundingClientRect());
    this.panelsDue = game.tick + PANEL_TICKS;
  }

  private clearCanvas(): CanvasRenderingContext2D | undefined {
    const canvas = this.canvas.current;
    const context = canvas?.getContext('2d');
    if (!canvas || !context) return undefined;
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, innerWidth, innerHeight);
    return context;
  }
}

/** Marks the corners of what is inspected. */
function bracket(pen: Pen, { hull, middle }: Body): void {
  const ink = { colour: INK.plain, behind: 0.6, width: 1.5 };
  if (!hull) return pen.glyph(middle, 'ring', 12, ink);
  const ends = hullEdges(hull).flatMap(([from, to]) => [
    [from, mix(from, to, 0.18)],
    [to, mix(to, from, 0.18)],
  ]);
  pen.lines(ends, ink);
}
