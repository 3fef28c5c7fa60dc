import { createRef, render } from 'preact';
import { NOBODY } from '../../ecs/index.ts';
import type { Body } from '../../space/collision/body.ts';
import { boxAround } from '../../space/math/box.ts';
import { TICKS_PER_SECOND } from '../../space/math/time.ts';
import { vec } from '../../space/math/vector.ts';
import { heldKeysOf } from '../../ui/input/held-keys.ts';
import { Debugger } from '../debugger/debugger.ts';
import { LONGEST_FRAME } from '../debugger/free-camera.ts';
import { SHORTCUTS, overlayKeys } from '../debugger/keys.ts';
import { Drawer } from '../debugger/panels/drawer.tsx';
import { TransportBar } from '../debugger/panels/transport-bar.tsx';
import { freshContext } from '../drawing/canvas.ts';
import { writeLabels } from '../drawing/labels.ts';
import { FURTHEST, Lens } from '../drawing/lens.ts';
import { Pen } from '../drawing/pen.ts';
import type { Rect } from '../drawing/place-labels.ts';
import { NO_FILTER, latestDeliveries } from '../filter.ts';
import type { ToolHost } from '../host.ts';
import { bracket } from './bracket.ts';
import type { Layer } from './layers/layer.ts';
import { layersOf } from './layers/layers.ts';
import { Legend } from './legend.ts';
import { InspectorPanel } from './panels/inspector-panel.tsx';
import { LegendPanel, Warnings } from './panels/legend-panel.tsx';
import { pick } from './pick.ts';
import { reportOn } from './report.ts';
import { MAX_RECALLED, TRAVEL_TICKS, Traffic } from './traffic.ts';
import './panels/beside-hud.css';
import './panels/overlay.css';

/** Milliseconds. Figures that changed every frame could not be read. */
const PANEL_PERIOD = 200;
/** Milliseconds that a thing stays in the inspector after the crosshair slips off it. */
const HOLD = 1000;

/** No label is put over these. */
const KEPT_CLEAR = '.panel, .gem, .tools, [class^=gauge-], .captions p, .prompt span, .mark';

/** Draws the simulation over its picture, with the debugger's panels. */
export class Overlay {
  readonly tool: Debugger;
  private readonly canvas = createRef<HTMLCanvasElement>();
  private readonly legend = new Legend();
  private readonly traffic: Traffic;
  private layers: readonly Layer[] = [];
  private panels: readonly Rect[] = [];
  /** These three are by `performance.now`, since the game's time may stand still or run backwards. */
  private lookedAt = 0;
  private panelsDue = 0;
  private drawnAt = 0;
  /** Ticks that the drawing has run on in a pause. */
  private idled = 0;
  private jumped = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly host: ToolHost,
  ) {
    this.tool = new Debugger(host);
    this.traffic = new Traffic(this.tool.game);
  }

  open(): void {
    this.tool.open();
    this.recall();
    this.showPanels();
    this.panelsDue = 0;
  }

  close(): void {
    this.tool.close();
    this.layers = [];
    render(null, this.root);
  }

  dispose(): void {
    this.close();
  }

  afterTick(): void {
    this.traffic.afterTick();
    this.tool.afterTick();
  }

  afterJump(): void {
    this.jumped = true;
    this.tool.version++;
  }

  /** True if the key was taken. */
  onKey(pressed: string, repeat: boolean): boolean {
    const code = overlayKeys.meaningOf(pressed);
    const { legend, tool } = this;
    const rows = legend.rows(this.layers);
    const shortcut = SHORTCUTS.find((each) => each.code === code);
    if (code === 'ArrowDown' || code === 'ArrowUp') legend.move(rows, code === 'ArrowUp' ? -1 : 1);
    else if (code === 'Enter') legend.toggle(rows.find(({ current }) => current));
    else if (code === 'ArrowRight' || code === 'ArrowLeft') this.turnPage(code === 'ArrowLeft' ? -1 : 1);
    else if (!shortcut) return false;
    else if (!repeat || shortcut.repeats) shortcut.act(tool);
    this.showPanels();
    this.root.querySelector('.legend [aria-current=true]')?.scrollIntoView({ block: 'nearest' });
    return true;
  }

  /** Call it after the view has drawn, since it takes the camera from there. */
  draw(blend: number): void {
    const { tool, traffic } = this;
    const { game, filter } = tool;
    const context = freshContext(this.canvas.current);
    if (!context) return;
    this.passTime();
    if (this.jumped) this.recall();
    const lens = this.lens();
    const nearby = this.nearby(lens);
    if (!tool.free) this.followGaze(lens, nearby);
    const { inspected } = tool;
    this.layers = layersOf({ game, traffic, filter, now: game.tick + blend + this.idled, nearby, inspected });
    if (this.drawnAt >= this.panelsDue) this.showPanels();

    const pen = new Pen(context, lens);
    for (const layer of this.layers.toReversed()) if (this.legend.isOn(layer)) layer.draw(pen);
    const body = inspected === game.player && !tool.camera ? undefined : game.space.bodies.of(inspected);
    if (body) bracket(pen, body);
    const crosshair = { x: lens.width / 2 - 8, y: lens.height / 2 - 8, width: 16, height: 16 };
    writeLabels(context, pen.labels, lens, [...this.panels, crosshair]);
  }

  private passTime(): void {
    const { tool } = this;
    const now = performance.now();
    const seconds = Math.min(LONGEST_FRAME, (now - this.drawnAt) / 1000);
    this.drawnAt = now;
    this.idled = tool.transport.paused ? Math.max(TRAVEL_TICKS, this.idled + seconds * TICKS_PER_SECOND) : 0;
    tool.camera?.fly((action) => heldKeysOf(action).length > 0, seconds);
    tool.work(seconds);
  }

  private recall(): void {
    this.jumped = false;
    this.traffic.recall(
      latestDeliveries(this.host.timeline, NO_FILTER, this.tool.game.tick, MAX_RECALLED).toReversed(),
    );
  }

  private lens(): Lens {
    return new Lens(this.host.camera, this.tool.game.space, innerWidth, innerHeight);
  }

  private nearby({ eye }: Lens): readonly Body[] {
    return this.tool.game.space.bodies.within(boxAround(eye, vec(FURTHEST, FURTHEST, FURTHEST)));
  }

  private followGaze({ eye, forward }: Lens, nearby: readonly Body[]): void {
    const { tool } = this;
    const there = tool.game.world.exists(tool.inspected);
    if (tool.pinned && there) return;
    const picked = pick(tool.game, nearby, eye, forward);
    if (picked !== NOBODY) this.lookedAt = this.drawnAt;
    const held = picked === NOBODY && there && this.drawnAt - this.lookedAt < HOLD;
    if (held || picked === tool.inspected) return;
    tool.inspect(picked, false);
    this.panelsDue = 0;
  }

  private clickPicture({ clientX: x, clientY: y }: MouseEvent): void {
    const lens = this.lens();
    const picked = pick(this.tool.game, this.nearby(lens), lens.eye, lens.toward({ x, y }));
    if (picked === NOBODY) return;
    this.tool.inspect(picked);
    this.tool.asked = undefined;
  }

  private turnPage(step: 1 | -1): void {
    const pages = this.root.querySelector('.pages');
    pages?.scrollBy(0, step * pages.clientHeight * 0.85);
  }

  private showPanels(): void {
    const { tool, legend, root } = this;
    const { game, inspected } = tool;
    const report = game.world.exists(inspected) ? reportOn(game, this.traffic, inspected) : undefined;
    // Whatever a panel has done about an event shows at once, when that event bubbles up to here.
    const refresh = (): void => this.showPanels();
    render(
      <div class={tool.free ? 'overlay free' : 'overlay'} onClick={refresh} onInput={refresh}>
        <canvas
          ref={this.canvas}
          onClick={(event) => this.clickPicture(event)}
          onMouseMove={({ buttons, movementX, movementY }) => buttons & 2 && tool.camera?.turn(movementX, movementY)}
          onContextMenu={(event) => event.preventDefault()}
        />
        <LegendPanel rows={legend.rows(this.layers)} onToggle={(row) => legend.toggle(row)} />
        <InspectorPanel tool={tool} report={report} />
        {tool.free && <Drawer tool={tool} />}
        <TransportBar tool={tool} />
        <Warnings warnings={[...game.record.warnings]} />
      </div>,
      root,
    );
    this.panels = [...document.querySelectorAll(KEPT_CLEAR)].map((panel) => panel.getBoundingClientRect());
    this.panelsDue = performance.now() + PANEL_PERIOD;
  }
}
