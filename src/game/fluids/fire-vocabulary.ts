// The words by which rules light, soak and mend the terrain, and by which a fire smokes.
import { NOBODY, type Entity, type FieldCell } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { numeric } from '../../rules/language/expressions.ts';
import { defineEffect, defineOperator, type Words } from '../../rules/language/vocabulary.ts';
import { despawn } from '../../rules/objects.ts';
import { findOccluder, findOccluderToBody } from '../../rules/react/occlusion.ts';
import type { Context, ReadonlyStage, Stage } from '../../rules/stage.ts';
import { closestPointOnBody, type Body } from '../../space/collision/body.ts';
import type { Region } from '../../space/fields/field.ts';
import { CHAR_LAYER, GAS_LAYER, Pooled, Spreads } from '../../space/fields/properties.ts';
import { setChar, setCondition } from '../../space/fields/scars.ts';
import type { SurfaceMark } from '../../space/fields/surface-field.ts';
import { SURFACE_TILE, type SurfaceTile } from '../../space/fields/surface-grid.ts';
import { boxAround, expandBox, sizeOf, volumeOf, type Box } from '../../space/math/box.ts';
import { clamp } from '../../space/math/scalar.ts';
import { toTicks } from '../../space/math/time.ts';
import { ZERO, add, atHeight, distance, mix, vec, type Vec } from '../../space/math/vector.ts';
import { COST } from '../../space/work/work-meter.ts';
import { canCatch, igniteTile, soakTile } from './blazes.ts';
import { layerOfFluid } from './fill.ts';
import { pour } from './pour.ts';

const TILE_AREA = SURFACE_TILE * SURFACE_TILE;
const MAX_RADIUS = 6;
/** A fire reaches this many times as far upwards as to the side. */
const UPWARD_REACH = 1.5;
/** The most cubic metres that one effect searches for tiles. */
const MAX_SEARCHED_VOLUME = 4000;
/** Fumes leave a body this many metres from its sides. */
const VENT_GAP = 0.2;
const MAX_FUME_LITRES = 100_000;

function tilesAround({ space }: Stage, box: Box): SurfaceTile[] {
  const volume = volumeOf(expandBox(box, SURFACE_TILE / 2));
  if (!(volume <= MAX_SEARCHED_VOLUME)) return [];
  space.budget.charge((COST.fieldCell * volume) / (TILE_AREA * SURFACE_TILE));
  space.fields.surfaces.sync();
  return space.fields.surfaces.grid.tilesAround(box);
}

/** The wanted tiles within a radius of a point, on its side of any wall or shut door. */
function tilesInRadius(stage: Stage, point: Vec, radius: number, wants: (tile: SurfaceTile) => boolean): SurfaceTile[] {
  return tilesAround(stage, expandBox(boxAround(point, ZERO), radius)).filter(
    (tile) =>
      distance(tile.centre, point) <= radius &&
      wants(tile) &&
      // The point may lie on a surface, so the line stops just short of it.
      !findOccluder(stage, tile.point, mix(point, tile.point, 0.02), []),
  );
}

function tilesByBody(stage: Stage, body: Body, radius: number): SurfaceTile[] {
  return tilesAround(stage, expandBox(body.bounds, UPWARD_REACH * radius)).filter((tile) => {
    if (!canCatch(stage, tile)) return false;
    const nearest = closestPointOnBody(body, tile.centre);
    const reach = radius * (tile.centre.y > body.bounds.max.y ? UPWARD_REACH : 1);
    if (distance(nearest, tile.centre) > reach) return false;
    return !findOccluderToBody(stage, tile.point, NOBODY, body, nearest);
  });
}

function tilesByRegion(stage: Stage, { shapes }: Region, radius: number): SurfaceTile[] {
  const index = (metres: number): number => Math.floor(metres / SURFACE_TILE);
  // One cell in each tile's square is enough.
  const points = new Map(shapes.map(({ point }) => [`${index(point.x)} ${index(point.y)} ${index(point.z)}`, point]));
  return [...points.values()].flatMap((point) => tilesInRadius(stage, point, radius, (tile) => canCatch(stage, tile)));
}

function tilesByEntity(stage: Stage, entity: Entity, radius: number): SurfaceTile[] {
  const { world, space } = stage;
  if (world.has(entity, Pooled)) {
    const region = space.fields.regionOf(entity);
    return region ? tilesByRegion(stage, region, radius) : [];
  }
  const body = space.bodies.of(entity);
  return body ? tilesByBody(stage, body, radius) : [];
}

/** Where the stimulus that is being handled landed on the target, or else the target's middle. */
function landingOn({ stage, cause, delivery }: Context, target: Entity): Vec | undefined {
  const landed = delivery && stage.record.deliveries.findLast(({ id }) => id === cause.delivery);
  return (landed?.receiver === target ? landed.to : undefined) ?? stage.space.bodies.of(target)?.middle;
}

function areaOf({ world, space }: ReadonlyStage, entity: Entity): number {
  if (world.has(entity, Pooled)) {
    const { layer, cellSize } = space.fields.all[world.get(entity, Pooled.layer)];
    return (layer.groupOf(entity)?.size ?? 0) * cellSize * cellSize;
  }
  const body = space.bodies.of(entity);
  const { x, y, z } = body ? sizeOf(body.bounds) : ZERO;
  return Math.max(x * z, y * x, y * z);
}

/** A point in the air from which an entity's fumes can rise. A door's middle is in no air, so its sides take turns. */
function ventOf({ world, space, tick }: Stage, entity: Entity): Vec | undefined {
  const { gases } = space.fields;
  const body = space.bodies.of(entity);
  if (!body) return undefined;
  const { middle, bounds } = body;
  const [x, z] = [bounds.max.x - middle.x + VENT_GAP, bounds.max.z - middle.z + VENT_GAP];
  const turn = Math.floor(tick / toTicks(1));
  const sides = (turn % 2 === 0 ? [1, -1] : [-1, 1]).map((way) =>
    add(middle, x < z ? vec(way * x, 0, 0) : vec(0, 0, way * z)),
  );
  const shapes = world.has(entity, Pooled) ? (space.fields.regionOf(entity)?.shapes ?? []) : [];
  // A large step through the cells makes the smoke come from all over a fire.
  const cell = shapes.length > 0 ? [shapes[(turn * 7919) % shapes.length].point] : [];
  const top = atHeight(middle, (middle.y + bounds.max.y) / 2);
  gases.sync();
  space.budget.charge(COST.update);
  return [...cell, ...(body.barrier ? sides : [top, middle])].find((point) => gases.grid.nodeAt(point));
}

const isIn = (room: string | undefined, tile: SurfaceTile | undefined): boolean =>
  room === undefined || tile?.room.id === room;

function marksIn({ space }: ReadonlyStage, room: string | undefined): SurfaceMark[] {
  const marks = space.fields.surfaces.marks();
  space.budget.charge(COST.flow * marks.length);
  return marks.filter(({ tile }) => isIn(room, tile));
}

function flamesIn({ space }: ReadonlyStage, room: string | undefined): FieldCell[] {
  const { layer, grid } = space.fields.surfaces;
  space.budget.charge(COST.fieldCell * layer.size);
  return layer.groups.flatMap(({ cells }) => (isIn(room, grid.tileOf(cells[0])) ? cells : []));
}

function mend(context: Context, room: string | undefined): void {
  const { stage } = context;
  const { world } = stage;
  for (const { tile } of marksIn(stage, room)) {
    setChar(world.cells(CHAR_LAYER), NOBODY, tile, 0);
    setCondition(world.cells(CHAR_LAYER), NOBODY, tile, 0, 0);
  }
  for (const blaze of new Set(flamesIn(stage, room).map(({ owner }) => owner)))
    if (world.exists(blaze)) despawn(context, blaze);
}

export const fireVocabulary: Words = {
  operators: [
    defineOperator({
      name: 'area',
      help: 'The square metres that a pool or a `Blaze` covers. For any other entity, those of the largest side of its bounds.',
      args: [arg.who],
      build: ([who]) => numeric((context) => areaOf(context.stage, who(context))),
    }),
    defineOperator({
      name: 'ablaze',
      help: 'The square metres of floors, walls, ceilings and solids that are burning, in the level or in one room.',
      args: [arg.optional(arg.named('rooms'))],
      build: ([room]) => numeric(({ stage }) => TILE_AREA * flamesIn(stage, room).length),
    }),
    defineOperator({
      name: 'charred',
      help: 'The square metres of floors, walls, ceilings and solids that fire has left charred, in the level or in one room.',
      args: [arg.optional(arg.named('rooms'))],
      build: ([room]) => numeric(({ stage }) => TILE_AREA * marksIn(stage, room).filter(({ char }) => char > 0).length),
    }),
  ],
  effects: [
    defineEffect({
      name: 'kindle',
      help: "Sets fire to the dry, flammable floors, walls, ceilings and solids within `radius` of `at`, or else of the target's body.",
      needsNoTarget: true,
      args: { radius: arg.withDefault(arg.number, 0.4), at: arg.optional(arg.position) },
      build:
        ({ radius: metres, at }) =>
        (context, target) => {
          const radius = clamp(metres.evaluate(context), 0, MAX_RADIUS) || 0;
          const { stage } = context;
          const point = at?.(context);
          const byPoint = point ? tilesInRadius(stage, point, radius, (tile) => canCatch(stage, tile)) : [];
          for (const tile of at ? byPoint : tilesByEntity(stage, target, radius))
            if (canCatch(stage, tile)) igniteTile(context, tile);
        },
    }),
    defineEffect({
      name: 'soak',
      help: 'Puts out the floors, walls, ceilings and solids within `radius`, and keeps them from burning `for` some seconds. It acts at `at`, or else where the stimulus landed on the target.',
      needsNoTarget: true,
      args: {
        radius: arg.withDefault(arg.number, 1),
        for: arg.withDefault(arg.constant(0, 86_400), 60),
        at: arg.optional(arg.position),
      },
      build:
        ({ radius: metres, for: seconds, at }) =>
        (context, target) => {
          const radius = clamp(metres.evaluate(context), 0, MAX_RADIUS) || 0;
          const point = at ? at(context) : landingOn(context, target);
          for (const tile of point ? tilesInRadius(context.stage, point, radius, () => true) : [])
            soakTile(context, tile, toTicks(seconds));
        },
    }),
    defineEffect({
      name: 'mend',
      help: 'Takes all flames, char and wetness from the floors, walls, ceilings and solids of a `room`, or of the whole level.',
      needsNoTarget: true,
      args: { room: arg.optional(arg.named('rooms')) },
      build:
        ({ room }) =>
        (context) =>
          mend(context, room),
    }),
    defineEffect({
      name: 'fume',
      help: 'Gives off litres of a gas from the target, into the air beside it. Unlike `pour`, it does nothing if there is no air.',
      args: { type: arg.type('Object'), litres: arg.number },
      build:
        ({ type, litres }) =>
        (context, target) => {
          const { stage } = context;
          if (!stage.world.has(type, Spreads) || layerOfFluid(stage.world, type) !== GAS_LAYER)
            return stage.record.warn('Only a gas can be given off by `fume`.');
          const amount = clamp(litres.evaluate(context), 0, MAX_FUME_LITRES) || 0;
          const vent = amount > 0 ? ventOf(stage, target) : undefined;
          if (vent) pour(context, type, vent, amount);
        },
    }),
  ],
};
