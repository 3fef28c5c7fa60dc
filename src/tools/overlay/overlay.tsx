import { createRef, render } from 'preact';
import { NOBODY } from '../../ecs/index.ts';
import type { Body } from '../../space/collision/body.ts';
import { boxAround } from '../../space/math/box.ts';
import { TICKS_PER_SECOND } from '../../space/math/time.ts';
import { vec } from '../../space/math/vector.ts';
import { heldKeysOf } from '../../ui/input/held-keys.ts';
import { Debugger } from '../debugger/debugger.ts';
import { MAX_TOOL_FRAME_SECONDS } from '../debugger/free-camera.ts';
import { SHORTCUTS, overlayKeys } from '../debugger/keys.ts';
import { Drawer } from '../debugger/panels/drawer.tsx';
import { TransportBar } from '../debugger/panels/transport-bar.tsx';
import { resetCanvas } from '../drawing/canvas.ts';
import type { Rect } from '../drawing/label-placer.ts';
import { drawLabels } from '../drawing/labels.ts';
import { Pen } from '../drawing/pen.ts';
import { MAX_DRAW_DISTANCE, Projector } from '../drawing/projector.ts';
import { NO_FILTER, latestDeliveries } from '../filter.ts';
import type { ToolHost } from '../host.ts';
import { drawBrackets } from './bracket.ts';
import { DeliveryStreams, MAX_REBUILT_DELIVERIES, TRAVEL_TICKS } from './delivery-streams.ts';
import type { OverlayLayer } from './layers/layer.ts';
import { overlayLayers } from './layers/layers.ts';
import { Legend } from './legend.ts';
import { InspectorPanel } from './panels/inspector-panel.tsx';
import { LegendPanel, Warnings } from './panels/legend-panel.tsx';
import { pickEntity } from './pick.ts';
import { buildEntityReport } from './report.ts';
import './panels/beside-hud.css';
import './panels/overlay.css';

/** Time in milliseconds between refreshes of the panels. Numbers that changed every frame would be unreadable. */
const PANEL_PERIOD = 200;
/** Time in milliseconds that an entity stays in the inspector after the crosshair leaves it. */
const INSPECT_HOLD = 1000;

/** The HUD and panel elements that labels must not cover. */
const RESERVED_ELEMENTS = '.panel, .gem, .tools, [class^=gauge-], .captions p, .prompt span, .mark';

/** Draws the simulation's state over the game's view, and shows the debugger's panels. */
export class DebugOverlay {
  readonly tool: Debugger;
  private readonly canvas = createRef<HTMLCanvasElement>();
  private readonly legend = new Legend();
  private readonly streams: DeliveryStreams;
  private layers: readonly OverlayLayer[] = [];
  private panels: readonly Rect[] = [];
  /** These three times are from `performance.now`, because game time may stop or run backwards. */
  private lookedAt = 0;
  private panelsDue = 0;
  private drawnAt = 0;
  /** Ticks of animation that have passed since the game was paused. */
  private pausedTicks = 0;
  private jumped = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly host: ToolHost,
  ) {
    this.tool = new Debugger(host);
    this.streams = new DeliveryStreams(this.tool.game);
  }

  open(): void {
    this.tool.open();
    this.rebuildStreams();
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
    this.streams.afterTick();
    this.tool.afterTick();
  }

  afterJump(): void {
    this.jumped = true;
    this.tool.version++;
  }

  /** Returns true if the overlay handled the key. */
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

  /** Call this after the view has drawn, because it uses the view's camera. */
  draw(blend: number): void {
    const { tool, streams } = this;
    const { game, filter } = tool;
    const context = resetCanvas(this.canvas.current);
    if (!context) return;
    this.advanceTime();
    if (this.jumped) this.rebuildStreams();
    const projection = this.projection();
    const nearby = this.nearby(projection);
    if (!tool.isMouseFree) this.inspectUnderCrosshair(projection, nearby);
    const { inspected } = tool;
    this.layers = overlayLayers({
      game,
      streams,
      filter,
      now: game.tick + blend + this.pausedTicks,
      nearby,
      inspected,
    });
    if (this.drawnAt >= this.panelsDue) this.showPanels();

    const pen = new Pen(context, projection);
    for (const layer of this.layers.toReversed()) if (this.legend.isOn(layer)) layer.draw(pen);
    const body = inspected === game.player && !tool.camera ? undefined : game.space.bodies.of(inspected);
    if (body) drawBrackets(pen, body, game.space.fields.regionOf(inspected));
    const crosshair = { x: projection.width / 2 - 8, y: projection.height / 2 - 8, width: 16, height: 16 };
    drawLabels(context, pen.labels, projection, [...this.panels, crosshair]);
  }

  private advanceTime(): void {
    const { tool } = this;
    const now = performance.now();
    const seconds = Math.min(MAX_TOOL_FRAME_SECONDS, (now - this.drawnAt) / 1000);
    this.drawnAt = now;
    this.pausedTicks = tool.transport.paused
      ? Math.max(TRAVEL_TICKS, this.pausedTicks + seconds * TICKS_PER_SECOND)
      : 0;
    tool.camera?.fly((action) => heldKeysOf(action).length > 0, seconds);
    tool.scanFieldHistory(seconds);
  }

  private rebuildStreams(): void {
    this.jumped = false;
    this.streams.rebuild(
      latestDeliveries(this.host.timeline, NO_FILTER, this.tool.game.tick, MAX_REBUILT_DELIVERIES).toReversed(),
    );
  }

  private projection(): Projector {
    return new Projector(this.host.camera, this.tool.game.space, innerWidth, innerHeight);
  }

  private nearby({ eye }: Projector): readonly Body[] {
    return this.tool.game.space.bodies.within(
      boxAround(eye, vec(MAX_DRAW_DISTANCE, MAX_DRAW_DISTANCE, MAX_DRAW_DISTANCE)),
    );
  }

  private inspectUnderCrosshair({ eye, forward }: Projector, nearby: readonly Body[]): void {
    const { tool } = this;
    const there = tool.game.world.exists(tool.inspected);
    if (tool.pinned && there) return;
    const picked = pickEntity(tool.game, nearby, eye, forward);
    if (picked !== NOBODY) this.lookedAt = this.drawnAt;
    const held = picked === NOBODY && there && this.drawnAt - this.lookedAt < INSPECT_HOLD;
    if (held || picked === tool.inspected) return;
    tool.inspect(picked, false);
    this.panelsDue = 0;
  }

  private inspectClicked({ clientX: x, clientY: y }: MouseEvent): void {
    const projection = this.projection();
    const picked = pickEntity(
      this.tool.game,
      this.nearby(projection),
      projection.eye,
      projection.rayDirection({ x, y }),
    );
    if (picked === NOBODY) return;
    this.tool.inspect(picked);
    this.tool.whySubject = undefined;
  }

  private turnPage(step: 1 | -1): void {
    const pages = this.root.querySelector('.pages');
    pages?.scrollBy(0, step * pages.clientHeight * 0.85);
  }

  private showPanels(): void {
    const { tool, legend, root } = this;
    const { game, inspected } = tool;
    const report = game.world.exists(inspected) ? buildEntityReport(game, this.streams, inspected) : undefined;
    // Re-render when an event bubbles up to the root, so that any state that a panel changed shows at once.
    const refresh = (): void => this.showPanels();
    render(
      <div class={tool.isMouseFree ? 'overlay free' : 'overlay'} onClick={refresh} onInput={refresh}>
        <canvas
          ref={this.canvas}
          onClick={(event) => this.inspectClicked(event)}
          onMouseMove={({ buttons, movementX, movementY }) => buttons & 2 && tool.camera?.turn(movementX, movementY)}
          onContextMenu={(event) => event.preventDefault()}
        />
        <LegendPanel rows={legend.rows(this.layers)} onToggle={(row) => legend.toggle(row)} />
        <InspectorPanel tool={tool} report={report} />
        {tool.isMouseFree && <Drawer tool={tool} />}
        <TransportBar tool={tool} />
        <Warnings warnings={[...game.record.warnings]} />
      </div>,
      root,
    );
    this.panels = [...document.querySelectorAll(RESERVED_ELEMENTS)].map((panel) => panel.getBoundingClientRect());
    this.panelsDue = performance.now() + PANEL_PERIOD;
  }
}
