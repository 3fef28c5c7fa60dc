// Lights and puts out tiles of the terrain. The flames of each zone of a room belong to one `Blaze`, which bears their rules.
import { NOBODY, type Entity, type FieldCell } from '../../ecs/index.ts';
import { globalsOf } from '../../rules/globals.ts';
import { Label } from '../../rules/label.ts';
import { applyMeta, despawn, revokeMeta, spawn } from '../../rules/objects.ts';
import type { Context, Stage } from '../../rules/stage.ts';
import { liquidColumnOf } from '../../space/fields/liquid-grid.ts';
import { CHAR_LAYER, FLAME_LAYER, Pooled } from '../../space/fields/properties.ts';
import { setChar, setCondition } from '../../space/fields/scars.ts';
import type { SurfaceTile } from '../../space/fields/surface-grid.ts';
import { toTicks } from '../../space/math/time.ts';
import { ZERO, add, distance, scale, type Vec } from '../../space/math/vector.ts';
import { place, positionOf } from '../../space/placement.ts';
import { clonePool, markPooled } from './pools.ts';

/** No more tiles than this burn at once. The fire spreads on as they burn out. */
export const MAX_FLAME_CELLS = 8000;
/** A blaze stays where it is while it is this many metres or less from a flame, and from the middle of them all. */
const MAX_FLAME_DISTANCE = 0.6;
const MAX_ANCHOR_DRIFT = 1.5;

/** Whether a liquid that does not burn lies on a tile, or stands over it. */
export function isUnderLiquid({ world, space, rules }: Stage, { point }: SurfaceTile): boolean {
  const { liquids } = space.fields;
  if (liquids.layer.cellsAt(liquidColumnOf(point.x), liquidColumnOf(point.z)).length === 0) return false;
  return liquids
    .cellsUnder(point)
    .some((cell) => !world.is(cell.owner, rules.types.Flammable) && liquids.shapeOf(cell).box.max.y > point.y - 0.1);
}

/** Whether a tile has fuel left, is dry, and does not burn yet. */
export function canCatch(stage: Stage, tile: SurfaceTile): boolean {
  const { surfaces } = stage.space.fields;
  if (tile.isRainedOn || surfaces.flameOn(tile)) return false;
  if (surfaces.charOf(tile) === 1 || surfaces.wetUntil(tile) > stage.tick) return false;
  return !isUnderLiquid(stage, tile) && !surfaces.isSubmerged(tile);
}

const labelOf = ({ normal }: SurfaceTile): string => (normal.y > 0.5 ? 'floor' : normal.y < -0.5 ? 'ceiling' : 'wall');

function blazeOfZone({ world, space, rules }: Stage, { zone }: SurfaceTile): Entity | undefined {
  const { layer, grid } = space.fields.surfaces;
  return layer.groups.find(
    ({ owner, cells }) => grid.tileOf(cells[0])?.zone === zone && world.is(owner, rules.types.Burning),
  )?.owner;
}

/** A fire that starts, or enters another room, is a happening. One that only grows is not. */
function startBlaze(context: Context, tile: SurfaceTile): Entity {
  const { stage, self } = context;
  const { world, space, rules } = stage;
  const { surfaces } = space.fields;
  const [parent] = surfaces.layer.groupOf(self)?.cells ?? [];
  const isGrowing = parent !== undefined && surfaces.roomOf(parent) === tile.room;
  const blaze = isGrowing ? clonePool(stage, self) : spawn(context, rules.types.Blaze, tile.point);
  if (blaze === NOBODY || blaze === self) return NOBODY;
  place(world, blaze, tile.point);
  world.set(blaze, Label.text, labelOf(tile));
  if (isGrowing) return blaze;
  markPooled(stage, blaze, FLAME_LAYER);
  applyMeta(context, blaze, rules.types.Burning);
  return blaze;
}

/** Sets fire to a tile that `canCatch`. */
export function igniteTile(context: Context, tile: SurfaceTile): void {
  const { stage } = context;
  const layer = stage.world.cells(FLAME_LAYER);
  if (layer.size >= MAX_FLAME_CELLS) return;
  const owner = blazeOfZone(stage, tile) ?? startBlaze(context, tile);
  if (!stage.world.exists(owner)) return;
  const left = 1 - stage.space.fields.surfaces.charOf(tile);
  const amount = Math.max(1, toTicks(tile.fuel * left));
  const { group } = layer.add({ x: tile.x, y: tile.y, z: tile.z, owner, amount, extra: stage.tick + amount });
  if (group.size === 1) anchorBlaze(stage, owner, true);
}

function keepWet({ world, space, tick }: Stage, tile: SurfaceTile, ticks: number): void {
  if (ticks > 0 && tick + ticks > space.fields.surfaces.wetUntil(tile))
    setCondition(world.cells(CHAR_LAYER), globalsOf(world), tile, tick + ticks, 0);
}

/** Ends one flame, which leaves its char. */
export function endFlame(stage: Stage, cell: FieldCell, wetTicks = 0): void {
  const { world, space, tick } = stage;
  const flame = space.fields.surfaces.flameOf(cell, tick);
  world.cells(FLAME_LAYER).remove(cell);
  if (!flame) return;
  setChar(world.cells(CHAR_LAYER), globalsOf(world), flame.tile, flame.char);
  if (wetTicks > 0) keepWet(stage, flame.tile, wetTicks);
  else setCondition(world.cells(CHAR_LAYER), globalsOf(world), flame.tile, 0, tick);
}

/** Puts out a tile if it burns, and keeps it wet. A blaze that loses its last flame goes out, by this cause. */
export function soakTile(context: Context, tile: SurfaceTile, wetTicks: number): void {
  const { stage } = context;
  const flame = stage.space.fields.surfaces.flameOn(tile);
  if (!flame) return keepWet(stage, tile, wetTicks);
  endFlame(stage, flame, wetTicks);
  if (flame.group.size > 0) return;
  revokeMeta(context, flame.owner, stage.rules.types.Burning);
  despawn(context, flame.owner);
}

/** Keeps a blaze on one of its own flames, near their middle. Its light and its sound come from there. */
export function anchorBlaze({ world, space }: Stage, blaze: Entity, isNew = false): void {
  const { surfaces } = space.fields;
  const flames = (surfaces.layer.groupOf(blaze)?.cells ?? []).flatMap((cell) => surfaces.shapeOf(cell) ?? []);
  if (flames.length === 0) return;
  const middle = scale(
    flames.reduce((sum: Vec, { point }) => add(sum, point), ZERO),
    1 / flames.length,
  );
  const best = flames.reduce((a, b) => (distance(b.point, middle) < distance(a.point, middle) ? b : a));
  const now = positionOf(world, blaze);
  const isByFlame = flames.some(({ point }) => distance(point, now) <= MAX_FLAME_DISTANCE);
  if (!isNew && isByFlame && distance(now, best.point) <= MAX_ANCHOR_DRIFT) return;
  surfaces.sync();
  const anchor = surfaces.anchorOf(best.cell);
  place(world, blaze, anchor);
  world.add(blaze, Pooled, anchor);
}
