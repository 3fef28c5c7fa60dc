import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { Simulation } from '../../game/simulation.ts';
import { happeningsOf, type Happening } from '../../rules/chronicle/read.ts';
import { nameOf } from '../../rules/names.ts';
import type { Delivery } from '../../rules/record.ts';
import { vec } from '../../space/math/vector.ts';
import { NO_FILTER } from '../filter.ts';
import type { ToolHost } from '../host.ts';
import { diffWorlds, type EntityDiff } from './changes.ts';
import { Console } from './console.ts';
import { FieldHistory, type PropertyField } from './field-history.ts';
import { FreeCamera } from './free-camera.ts';
import { PastWorld } from './past-world.ts';
import { SystemProfiler } from './system-profiler.ts';
import { Transport } from './transport.ts';

export const DEBUGGER_TABS = [
  'Why',
  'Deliveries',
  'Changes',
  'Field',
  'Chronicle',
  'Systems',
  'Console',
  'Keys',
] as const;
export type DebuggerTab = (typeof DEBUGGER_TABS)[number];

/** The fraction of a frame's time that may be spent on scanning a field's history. */
const SCAN_BUDGET = 0.35;

/** The debugger's state. The panels display it, and the panels and keyboard shortcuts change it. */
export class Debugger {
  readonly transport: Transport;
  readonly console: Console;
  /** The pointer is unlocked, and the drawer is open. */
  isMouseFree = false;
  tab: DebuggerTab = 'Why';
  /** The drawer is collapsed to its row of tabs. */
  folded = false;
  profiler = new SystemProfiler();
  filter = NO_FILTER;
  camera: FreeCamera | undefined;
  inspected = NOBODY;
  pinned = false;
  /** The delivery or happening that the Why tab explains. If undefined, the tab explains the inspected entity. */
  whySubject: Delivery | Happening | undefined;
  fieldHistory: { readonly name: string; readonly search: FieldHistory } | undefined;
  /** Increments whenever the game steps or seeks. Panels use it to invalidate their memoised results. */
  version = 0;
  /** Each use has its own world, so that neither has to seek far. */
  private readonly worlds: Readonly<Record<'baseline' | 'newest', PastWorld>>;

  constructor(readonly host: ToolHost) {
    this.transport = new Transport(host);
    this.console = new Console(host);
    this.worlds = { baseline: new PastWorld(host.timeline), newest: new PastWorld(host.timeline) };
  }

  get game(): Simulation {
    return this.host.timeline.game;
  }

  /** The tick that the Changes tab compares with: the marked tick, or else the previous one. */
  get baseline(): number {
    return this.transport.mark ?? Math.max(this.host.timeline.oldest, this.game.tick - 1);
  }

  setMouseFree(free: boolean): void {
    if (free !== this.isMouseFree) this.host.freePointer(free);
    this.isMouseFree = free;
  }

  show(tab: DebuggerTab): void {
    this.tab = tab;
    this.folded = false;
    this.setMouseFree(true);
  }

  toggleCamera(): void {
    const { x, y, z } = this.host.camera.position;
    this.camera = this.camera ? undefined : new FreeCamera(vec(x, y, z), this.host.look.yaw, this.host.look.pitch);
  }

  inspect(entity: Entity, pinned = true): void {
    this.inspected = entity;
    this.pinned = pinned && entity !== NOBODY;
  }

  askWhy(subject: Entity | Delivery | Happening): void {
    if (typeof subject === 'number') this.inspect(subject);
    this.whySubject = typeof subject === 'number' ? undefined : subject;
    this.show('Why');
  }

  showFieldHistory(entity: Entity, of: PropertyField): void {
    const search = new FieldHistory(this.host.timeline, entity, of);
    this.fieldHistory = { name: nameOf(this.game.world, entity), search };
    this.show('Field');
  }

  /** The differences between the baseline and the playhead, from the earlier tick to the later. */
  changes(): EntityDiff[] {
    const [then, now] = [this.worlds.baseline.at(this.baseline), this.game.world];
    return this.baseline <= this.game.tick ? diffWorlds(then, now) : diffWorlds(now, then);
  }

  /** The chronicle at the newest tick, so that scrubbing back hides none of it. */
  happenings(): Happening[] {
    const { newest } = this.host.timeline;
    return happeningsOf(this.game.tick === newest ? this.game.world : this.worlds.newest.at(newest));
  }

  /**
   * Scans more of the field's history, within this frame's time budget.
   * @param seconds Duration of the last frame.
   */
  scanFieldHistory(seconds: number): void {
    const search = this.isMouseFree && this.tab === 'Field' ? this.fieldHistory?.search : undefined;
    const end = performance.now() + seconds * 1000 * SCAN_BUDGET;
    while (search?.advance() && performance.now() < end);
  }

  open(): void {
    this.game.probe = this.profiler = new SystemProfiler();
    this.version++;
  }

  afterTick(): void {
    this.profiler.afterTick();
    this.version++;
  }

  /** Restores normal speed, the player's camera and pointer lock. */
  close(): void {
    this.game.probe = undefined;
    this.transport.reset();
    this.setMouseFree(false);
    this.inspect(NOBODY);
    this.camera = this.whySubject = this.fieldHistory = undefined;
  }
}
