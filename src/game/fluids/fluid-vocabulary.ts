import { NOBODY, type Entity } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { nameOf } from '../../rules/names.ts';
import { spawn } from '../../rules/objects.ts';
import type { Context } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { gasDensityOf } from '../../space/fields/gas-field.ts';
import { MICROMETRES } from '../../space/fields/liquid-field.ts';
import { Fluid, GAS_LAYER, Liquid, Pooled, Spreads } from '../../space/fields/properties.ts';
import { clamp } from '../../space/math/scalar.ts';
import { raise, type Vec } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import { Scale, Shape } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Walker } from '../core/character.ts';
import { breathPropagator } from './breath.ts';
import { litresPerPortion } from './fill.ts';
import { FLUID_OPERATORS } from './fluid-operators.ts';
import { isLeadingFront } from './fronts.ts';
import { drain, pour } from './pour.ts';
import { Front, GasColour, Lifetime, Trail } from './properties.ts';

/**
 * Metres above the target's middle at which the ray starts, so that a target on or just inside the floor still finds
 * it.
 */
const RAY_OFFSET = 0.02;
const MAX_PORTIONS = 201;
const MAX_LITRES = 10_000_000;

/** A point in the air: just above `at`, which may lie on the floor, or else the target's middle. */
function pointOf(context: Context, target: Entity, at: arg.PositionRef | undefined): Vec | undefined {
  const point = at ? at(context) : context.stage.space.bodies.of(target)?.middle;
  if (!point) return undefined;
  const { space } = context.stage;
  const above = raise(point, RAY_OFFSET);
  // A point on or just under a ceiling stays where it is.
  return space.ray(point, above)?.fraction || !space.terrain.rooms.at(above) ? point : above;
}

export const fluidVocabulary: Words = {
  properties: [Spreads, Fluid, Pooled, Front, GasColour, Lifetime, Trail],
  propagators: [breathPropagator],
  operators: FLUID_OPERATORS,
  effects: [
    defineEffect({
      name: 'drop',
      help: 'Spawns an entity on the ground below the target, if there is ground `within` so many metres and it is not deep water. A fluid is poured there instead, also onto deep water: `count` portions of it, or as many as its type has. With `stretch`, it is scaled to reach from the ground, or from `within` metres down, up to the target.',
      args: {
        type: arg.type('Object'),
        within: arg.withDefault(arg.constant(0.1, 100), 10),
        stretch: arg.withDefault(arg.flag, false),
        count: arg.optional(arg.number),
      },
      build:
        ({ type, within, stretch, count }) =>
        (context, target) => {
          const { world, space } = context.stage;
          const middle = space.bodies.of(target)?.middle;
          if (!middle) return;
          const top = space.ray(middle, raise(middle, RAY_OFFSET)) ? middle : raise(middle, RAY_OFFSET);
          const isGround = ({ solid, entity }: Body): boolean =>
            entity !== target &&
            (world.has(entity, Liquid) ? !stretch : solid && !world.has(entity, Walker) && !world.has(entity, Physics));
          const ground = space.ray(top, raise(top, -within), isGround);
          const foot = ground?.point ?? (stretch ? raise(top, -within) : undefined);
          if (foot && world.has(type, Spreads)) {
            const portions = clamp(count?.evaluate(context) ?? 1 + world.get(type, Spreads.left), 1, MAX_PORTIONS) || 1;
            return pour(context, type, raise(foot, RAY_OFFSET), portions * litresPerPortion(world, type));
          }
          if (!foot || world.has(ground?.entity ?? NOBODY, Liquid)) return;
          const dropped = spawn(context, type, foot);
          if (stretch)
            world.set(dropped, Scale.y, Math.max(0.01, (middle.y - foot.y) / world.get(dropped, Shape.height)));
        },
    }),
    defineEffect({
      name: 'pour',
      help: `Adds up to ${MAX_LITRES} litres of a type that \`Spreads\`, at \`at\` or else at the target's middle. A liquid lands on the floor below. Litres of gas are at full density.`,
      needsNoTarget: true,
      args: { type: arg.type('Object'), litres: arg.number, at: arg.optional(arg.position) },
      build:
        ({ type, litres, at }) =>
        (context, target) => {
          const { world, record } = context.stage;
          const point = pointOf(context, target, at);
          if (!world.has(type, Spreads))
            record.warn(`${nameOf(world, type)} cannot be poured, because it has no Spreads.`);
          else if (point) pour(context, type, point, clamp(litres.evaluate(context), 0, MAX_LITRES) || 0);
        },
    }),
    defineEffect({
      name: 'drain',
      help: "Takes up to so many litres from the liquid on the floor under `at`, or else under the target's middle. With `type`, it takes only that.",
      needsNoTarget: true,
      args: { litres: arg.number, type: arg.optional(arg.type('Object', 'Meta')), at: arg.optional(arg.position) },
      build:
        ({ type, litres, at }) =>
        (context, target) => {
          const { stage } = context;
          const point = pointOf(context, target, at);
          const wanted = clamp(litres.evaluate(context), 0, MAX_LITRES) || 0;
          if (point) drain(stage, point, wanted, (owner) => type === undefined || stage.world.is(owner, type));
        },
    }),
    defineEffect({
      name: 'deplete',
      help: 'Takes `by` metres of depth from all of the target pool, or that much density from all of the target cloud.',
      args: { by: arg.number },
      build:
        ({ by }) =>
        (context, target) => {
          const { world, space } = context.stage;
          const layerId = world.get(target, Pooled.layer);
          const layer = world.cells(layerId);
          const cells = layer.groupOf(target)?.cells ?? [];
          const taken = Math.max(0, by.evaluate(context)) || 0;
          space.budget.charge(COST.flow * cells.length);
          for (const cell of cells) {
            if (layerId === GAS_LAYER && isLeadingFront(context.stage, space.fields.gases, cell)) continue;
            const lost = layerId === GAS_LAYER ? (cell.amount * taken) / gasDensityOf(cell) : taken * MICROMETRES;
            const left = cell.amount - Math.round(lost);
            if (left > 0) layer.update(cell, left);
            else layer.remove(cell);
          }
        },
    }),
  ],
};
