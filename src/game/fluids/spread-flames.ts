import { NOBODY, type CellGroup, type FieldCell } from '../../ecs/index.ts';
import { causeBehind } from '../../rules/blame.ts';
import { mayUpdate } from '../../rules/budget.ts';
import { Globals, globalsOf } from '../../rules/globals.ts';
import { despawn } from '../../rules/objects.ts';
import { hashWords } from '../../rules/random.ts';
import { contextOf, type Context, type Stage } from '../../rules/stage.ts';
import { CHAR_LAYER, Pooled } from '../../space/fields/properties.ts';
import { expireConditions } from '../../space/fields/scars.ts';
import { ticksAlight } from '../../space/fields/surface-field.ts';
import { SURFACE_TILE, type SurfaceTile } from '../../space/fields/surface-grid.ts';
import { boxAround } from '../../space/math/box.ts';
import { TICKS_PER_SECOND, toTicks } from '../../space/math/time.ts';
import { distance, raise, vec } from '../../space/math/vector.ts';
import { COST } from '../../space/work/work-meter.ts';
import { anchorBlaze, canCatch, endFlame, igniteTile, isUnderLiquid, soakTile } from './blazes.ts';
import { Front } from './properties.ts';

/** Each blaze spreads once in this many ticks, and they take turns. */
const SPREAD_TICKS = 24;
/** A flame that has been refused, as by a door or by wet wood, tries again once in this many ticks. */
const RETRY_TICKS = 8 * SPREAD_TICKS;
const ANCHOR_TICKS = 3 * SPREAD_TICKS;
const EXPIRY_TICKS = 300;
/** How many times as fast as on the level flames go straight up, straight down, and along a ceiling. */
const CLIMB = 4;
const DESCENT = 0.5;
const OVERHEAD = 1.5;
/** The time that a tile takes to catch varies by this share either way, so that the front is ragged. */
const RAGGEDNESS = 0.4;
/** A flame has lit all that it can by this share of its time. */
const LATEST_SHARE = 0.8;
/** A tile that a puddle has put out stays wet for this many seconds after. */
const WET_SECONDS = 30;
/** This share of a ceiling's tiles drop embers as they burn out, which fall up to this many metres. */
const EMBER_SHARE = 0.2;
const MAX_EMBER_FALL = 12;
const EMBER_INTENSITY = 3;

/** How long a tile must burn before it lights another, in ticks. */
function ticksToReach(from: SurfaceTile, to: SurfaceTile, seed: number): number {
  const metres = Math.max(SURFACE_TILE / 2, distance(from.centre, to.centre));
  const slope = (to.centre.y - from.centre.y) / metres;
  const pace = (1 + Math.abs(slope) * ((slope > 0 ? CLIMB : DESCENT) - 1)) * (to.normal.y < -0.5 ? OVERHEAD : 1);
  const chance = 1 + RAGGEDNESS * (2 * hashWords([seed, to.x, to.y, to.z]) - 1);
  return (TICKS_PER_SECOND * chance * metres) / (pace * to.flameSpeed);
}

/** `ticksToReach` for each of the tiles near a tile. */
const delays = new WeakMap<SurfaceTile, { seed: number; ticks: readonly number[] }>();

function spreadFrom(context: Context, cell: FieldCell, tile: SurfaceTile, seed: number): void {
  const { stage } = context;
  const { surfaces } = stage.space.fields;
  const near = surfaces.grid.tilesNear(tile);
  let known = delays.get(tile);
  if (known?.seed !== seed)
    delays.set(tile, (known = { seed, ticks: near.map((next) => ticksToReach(tile, next, seed)) }));
  const age = ticksAlight(cell, stage.tick);
  const isRetry = age % RETRY_TICKS < SPREAD_TICKS || cell.extra <= stage.tick;
  for (let index = 0; index < near.length; index++) {
    const next = near[index];
    const overdue = age - Math.min(LATEST_SHARE * cell.amount, known.ticks[index]);
    if (overdue < 0 || (overdue >= SPREAD_TICKS && !isRetry) || next.flameSpeed === 0) continue;
    if (canCatch(stage, next) && surfaces.leadsTo(tile, next)) igniteTile(context, next);
  }
}

/** An ember lights the first thing or surface under a ceiling. */
function dropEmber(context: Context, { point }: SurfaceTile): void {
  const { stage, self, cause } = context;
  const { world, space, rules } = stage;
  const hit = space.ray(
    point,
    raise(point, -MAX_EMBER_FALL),
    (body) => body.solid || (body.opaque && !world.has(body.entity, Pooled)),
  );
  if (!hit) return;
  if (hit.entity !== NOBODY) {
    const stimulus = world.type(world.get(rules.types.Burning, Front.stimulus));
    const given = { stimulus, receiver: hit.entity, source: self, intensity: EMBER_INTENSITY, via: 'contact' };
    if (stimulus !== NOBODY) stage.stimulate({ ...given, from: point, to: hit.point, broadcast: true }, cause);
    return;
  }
  const { surfaces } = space.fields;
  const under = surfaces.grid
    .tilesAround(boxAround(hit.point, vec(0, 0, 0)))
    .find((tile) => distance(tile.centre, hit.point) < 0.1);
  if (under && canCatch(stage, under)) igniteTile(context, under);
}

function stepBlaze(stage: Stage, group: CellGroup): void {
  const { world, space, rules, tick } = stage;
  const { owner, cells } = group;
  const { surfaces } = space.fields;
  const context = contextOf(stage, owner, causeBehind(stage, owner));
  const seed = world.get(globalsOf(world), Globals.seed);
  const isAlight = world.is(owner, rules.types.Burning);
  space.budget.charge(COST.update + 4 * COST.flow * cells.length);
  surfaces.sync();
  for (const cell of cells) {
    const tile = surfaces.grid.tileOf(cell);
    // A trigger on a new blaze may have put this one out.
    if (!world.exists(owner)) return;
    if (tile && surfaces.flameOn(tile) !== cell) continue;
    if (!tile || !isAlight) endFlame(stage, cell, toTicks(WET_SECONDS));
    else if (isUnderLiquid(stage, tile) || surfaces.isSubmerged(tile)) soakTile(context, tile, toTicks(WET_SECONDS));
    else {
      spreadFrom(context, cell, tile, seed);
      if (cell.extra > tick || surfaces.flameOn(tile) !== cell) continue;
      if (tile.normal.y < -0.5 && hashWords([tile.x, tile.y, tile.z, seed]) < EMBER_SHARE) dropEmber(context, tile);
      if (surfaces.flameOn(tile) === cell) endFlame(stage, cell);
    }
  }
  if (!surfaces.layer.groupOf(owner) && world.exists(owner)) despawn(context, owner);
  else if (tick % ANCHOR_TICKS < SPREAD_TICKS) anchorBlaze(stage, owner);
}

/** Spreads fire over the terrain, and ends the flames that have burnt out or lie under water. */
export function spreadFlames(stage: Stage): void {
  const { world, space, tick } = stage;
  if (tick % EXPIRY_TICKS === 0) expireConditions(world.cells(CHAR_LAYER), tick);
  for (const group of space.fields.surfaces.layer.groups) {
    if ((tick + group.serial) % SPREAD_TICKS !== 0 || !world.exists(group.owner)) continue;
    if (mayUpdate(stage, group.owner)) stepBlaze(stage, group);
  }
}
