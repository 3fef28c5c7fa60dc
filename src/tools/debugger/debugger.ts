import { NOBODY, type Entity } from '../../ecs/index.ts';
import type { Simulation } from '../../game/simulation.ts';
import { happeningsOf, type Happening } from '../../rules/chronicle/read.ts';
import { nameOf } from '../../rules/names.ts';
import type { Delivery } from '../../rules/record.ts';
import { vec } from '../../space/math/vector.ts';
import { NO_FILTER } from '../filter.ts';
import type { ToolHost } from '../host.ts';
import { changesBetween, type Changed } from './changes.ts';
import { Console } from './console.ts';
import { FieldPast, type FieldOf } from './field-past.ts';
import { FreeCamera } from './free-camera.ts';
import { PastWorld } from './past-world.ts';
import { Stopwatch } from './stopwatch.ts';
import { Transport } from './transport.ts';

export const TABS = ['Why', 'Deliveries', 'Changes', 'Field', 'Chronicle', 'Systems', 'Console', 'Keys'] as const;
export type Tab = (typeof TABS)[number];

/** The fraction of a frame's time that may be spent on scanning a field's history. */
const SCAN_BUDGET = 0.35;

/** The debugger's state. The panels display it, and the panels and keyboard shortcuts change it. */
export class Debugger {
  readonly transport: Transport;
  readonly console: Console;
  /** The pointer is unlocked, and the drawer is open. */
  free = false;
  tab: Tab = 'Why';
  /** The drawer is collapsed to its row of tabs. */
  folded = false;
  stopwatch = new Stopwatch();
  filter = NO_FILTER;
  camera: FreeCamera | undefined;
  inspected = NOBODY;
  pinned = false;
  /** The delivery or happening that the Why tab explains. If undefined, the tab explains the inspected entity. */
  asked: Delivery | Happening | undefined;
  past: { readonly name: string; readonly search: FieldPast } | undefined;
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

  setFree(free: boolean): void {
    if (free !== this.free) this.host.freePointer(free);
    this.free = free;
  }

  show(tab: Tab): void {
    this.tab = tab;
    this.folded = false;
    this.setFree(true);
  }

  toggleCamera(): void {
    const { x, y, z } = this.host.camera.position;
    this.camera = this.camera ? undefined : new FreeCamera(vec(x, y, z), this.host.look.yaw, this.host.look.pitch);
  }

  inspect(entity: Entity, pinned = true): void {
    this.inspected = entity;
    this.pinned = pinned && entity !== NOBODY;
  }

  ask(subject: Entity | Delivery | Happening): void {
    if (typeof subject === 'number') this.inspect(subject);
    this.asked = typeof subject === 'number' ? undefined : subject;
    this.show('Why');
  }

  follow(entity: Entity, of: FieldOf): void {
    const search = new FieldPast(this.host.timeline, entity, of);
    this.past = { name: nameOf(this.game.world, entity), search };
    this.show('Field');
  }

  /** The differences between the baseline and the playhead, from the earlier tick to the later. */
  changes(): Changed[] {
    const [then, now] = [this.worlds.baseline.at(this.baseline), this.game.world];
    return this.baseline <= this.game.tick ? changesBetween(then, now) : changesBetween(now, then);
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
  work(seconds: number): void {
    const search = this.free && this.tab === 'Field' ? this.past?.search : undefined;
    const end = performance.now() + seconds * 1000 * SCAN_BUDGET;
    while (search?.advance() && performance.now() < end);
  }

  open(): void {
    this.game.probe = this.stopwatch = new Stopwatch();
    this.version++;
  }

  afterTick(): void {
    this.stopwatch.afterTick();
    this.version++;
  }

  /** Restores normal speed, the player's camera and pointer lock. */
  close(): void {
    this.game.probe = undefined;
    this.transport.reset();
    this.setFree(false);
    this.inspect(NOBODY);
    this.camera = this.asked = this.past = undefined;
  }
}
