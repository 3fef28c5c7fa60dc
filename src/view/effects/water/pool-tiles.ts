import type { CellGroup } from '../../../ecs/index.ts';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { fallsFrom, type LiquidFall } from '../../../space/fields/liquid-falls.ts';
import { MICROMETRES, type LiquidField } from '../../../space/fields/liquid-field.ts';
import type { LiquidSpan } from '../../../space/fields/liquid-grid.ts';
import { clamp } from '../../../space/math/scalar.ts';
import type { LiquidLook, LiquidLooks } from './liquid-look.ts';
import { TileOutlines, type TileOutline } from './tile-outline.ts';
import { EASING_TICKS, type TileState, type TileStates } from './tile-states.ts';

/** A film of this many metres covers its cell fully. A thinner one breaks up into patches. */
const FULL_COVER = 0.0018;
/** The fastest current that is drawn, in m/s. */
const MAX_SPEED = 3;
/** Liquid within this many metres of a ceiling has no surface. */
const MIN_AIR = 0.005;

/** The liquid of one look on one span. A dry tile lies beside each wet one, for the rounded edge and its damp rim. */
export interface Tile {
  readonly span: LiquidSpan;
  readonly look: LiquidLook;
  readonly slot: number;
  outline: TileOutline;
  isWet: boolean;
  /** Its instance attributes, which the mesh keeps here. They are dropped when it or a neighbour changes shape. */
  row: Float32Array | undefined;
}

export interface TileFall extends LiquidFall {
  readonly tile: Tile;
}

interface KnownGroup {
  readonly version: number;
  readonly look: LiquidLook;
  readonly spans: readonly LiquidSpan[];
  falls: readonly TileFall[];
}

/** Mirrors the liquid field as tiles. It looks only at the pools that have changed, so liquid at rest costs nothing. */
export class PoolTiles {
  /** Rises when tiles come, go or change shape, and when any pool changes. */
  readonly versions = { shapes: 0, flow: 0 };
  private readonly field: LiquidField;
  private readonly outlines: TileOutlines;
  private readonly bySpan = new Map<LiquidSpan, Tile[]>();
  private readonly groups = new Map<CellGroup, KnownGroup>();
  /** The tiles that have dried, and when. They stay until they have faded. */
  private readonly dried = new Map<Tile, number>();
  private gridVersion = 0;
  private clock = 0;

  constructor(
    private readonly game: ReadonlyGame,
    private readonly looks: LiquidLooks,
    private readonly states: TileStates,
  ) {
    this.field = game.space.fields.liquids;
    this.outlines = new TileOutlines(this.field.grid, game.space.fields.obstructions);
  }

  get all(): Tile[] {
    return [...this.bySpan.values()].flat();
  }

  get falls(): TileFall[] {
    return [...this.groups.values()].flatMap(({ falls }) => falls);
  }

  at(span: LiquidSpan | undefined, look: LiquidLook): Tile | undefined {
    return span && this.bySpan.get(span)?.find((tile) => tile.look === look);
  }

  /**
   * @param clock A time in ticks that never runs backwards.
   * @param isEased False after a jump in time, when changes show at once.
   */
  update(clock: number, isEased: boolean): void {
    const { field, groups } = this;
    if (field.layer.size === 0 && this.bySpan.size === 0) return;
    this.clock = clock;
    field.sync();
    if (this.gridVersion !== field.grid.version) this.followGeometry();
    const touched = new Set<LiquidSpan>();
    const changed: [CellGroup, KnownGroup][] = [];
    for (const [group, { version, look, spans }] of groups) {
      const isPresent = field.layer.groupOf(group.owner) === group;
      if (isPresent && version === group.version && look === this.looks.of(group.owner)) continue;
      groups.delete(group);
      for (const span of spans) if (this.bySpan.has(span)) touched.add(span);
    }
    for (const group of field.layer.groups) {
      if (groups.has(group)) continue;
      const spans = group.cells.map((cell) => field.spanOf(cell)).filter((span) => span !== undefined);
      const known = { version: group.version, look: this.looks.of(group.owner), spans, falls: [] };
      groups.set(group, known);
      changed.push([group, known]);
      for (const span of spans) {
        touched.add(span);
        this.ensure(span, known.look);
      }
    }
    for (const span of touched) for (const tile of this.bySpan.get(span) ?? []) this.refresh(tile, isEased);
    for (const [group, known] of changed) known.falls = this.fallsOf(group, known.look);
    if (touched.size > 0) this.versions.flow++;
    this.sweep();
  }

  private fallsOf({ cells }: CellGroup, look: LiquidLook): TileFall[] {
    const falls: TileFall[] = [];
    for (const cell of cells) {
      for (const fall of fallsFrom(this.game.world, this.field, cell)) {
        const tile = this.at(this.field.spanOf(cell), look);
        if (tile) falls.push({ ...fall, tile });
      }
    }
    return falls;
  }

  private stateOf({ span, look }: Tile): TileState {
    const { field } = this;
    let [depth, total, x, z] = [0, 0, 0, 0];
    for (const cell of span.column.cells) {
      if (cell.y !== span.floor && field.spanOf(cell) !== span) continue;
      total += cell.amount / MICROMETRES;
      if (this.groups.get(cell.group)?.look !== look) continue;
      const current = field.currentOf(cell);
      depth += cell.amount / MICROMETRES;
      x = clamp(x + current.x, -MAX_SPEED, MAX_SPEED);
      z = clamp(z + current.z, -MAX_SPEED, MAX_SPEED);
    }
    // Liquids are all drawn at the top of their stack, each over the denser ones. Ice stays on the floor.
    const surface = Math.min(span.floor / 1000 + (look.isSolid ? depth : total), span.top / 1000);
    const cover = Math.sqrt(Math.min(1, depth / FULL_COVER));
    return { surface, depth, x, z, cover, isFull: surface > span.top / 1000 - MIN_AIR };
  }

  private refresh(tile: Tile, isEased: boolean): void {
    const state = this.stateOf(tile);
    this.states.write(tile.slot, state, isEased ? this.clock : undefined);
    if (tile.isWet === state.depth > 0) return;
    tile.isWet = !tile.isWet;
    this.dried.delete(tile);
    if (tile.isWet) this.surround(tile);
    else this.dried.set(tile, this.clock);
  }

  private surround({ outline, look }: Tile): void {
    for (const { span } of outline.neighbours) if (span) this.ensure(span, look);
  }

  private ensure(span: LiquidSpan, look: LiquidLook): void {
    if (this.at(span, look)) return;
    const others = this.bySpan.get(span) ?? [];
    const outline = others.at(0)?.outline ?? this.outlines.of(span);
    const tile = { span, look, slot: this.states.allocate(), outline, isWet: false, row: undefined };
    this.bySpan.set(span, [...others, tile]);
    this.states.write(tile.slot, { ...this.stateOf(tile), depth: 0, cover: 0 });
    this.reshape(tile);
  }

  private neighboursOf({ outline, look }: Tile): Tile[] {
    return outline.neighbours.map(({ span }) => this.at(span, look)).filter((tile) => tile !== undefined);
  }

  private reshape(tile: Tile): void {
    for (const each of [tile, ...this.neighboursOf(tile)]) each.row = undefined;
    this.versions.shapes++;
  }

  private remove(tile: Tile): void {
    const left = this.bySpan.get(tile.span)?.filter((other) => other !== tile) ?? [];
    if (left.length > 0) this.bySpan.set(tile.span, left);
    else this.bySpan.delete(tile.span);
    this.dried.delete(tile);
    this.states.release(tile.slot);
  }

  /** A tile may list a neighbour that does not list it, so a freed slot could be anywhere among the rows. */
  private dropRows(): void {
    for (const tile of this.all) tile.row = undefined;
    this.versions.shapes++;
  }

  /** Fits the tiles to doors and deep water that have moved. */
  private followGeometry(): void {
    const { grid } = this.field;
    this.gridVersion = grid.version;
    const isGone = ({ span }: Tile): boolean => !grid.spansOf(span.column).includes(span);
    const stale = this.all.filter((tile) => isGone(tile) || tile.outline.edges !== grid.edgesOf(tile.span));
    if (stale.length === 0) return;
    for (const tile of stale) {
      if (isGone(tile)) {
        this.remove(tile);
        continue;
      }
      tile.outline = this.outlines.of(tile.span);
      if (tile.isWet) this.surround(tile);
      else this.dried.set(tile, this.clock);
    }
    this.dropRows();
  }

  /** Removes the dry tiles that no longer border a wet one, a batch at a time. */
  private sweep(): void {
    const { dried, clock } = this;
    const [oldest] = dried.values();
    if (dried.size === 0 || clock - oldest < 4 * EASING_TICKS.cover) return;
    const faded = [...dried].filter(([, at]) => clock - at >= EASING_TICKS.cover).map(([tile]) => tile);
    for (const tile of faded) dried.delete(tile);
    const isShown = (tile: Tile): boolean => tile.isWet || dried.has(tile);
    for (const tile of new Set(faded.flatMap((each) => [each, ...this.neighboursOf(each)])))
      if (!isShown(tile) && !this.neighboursOf(tile).some(isShown)) this.remove(tile);
    this.dropRows();
  }
}
