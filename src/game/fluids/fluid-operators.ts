import type { Entity, FieldCell } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { logical, numeric } from '../../rules/language/expressions.ts';
import { defineOperator, type Operator } from '../../rules/language/vocabulary.ts';
import type { ReadonlyStage } from '../../rules/stage.ts';
import { gasDensityOf } from '../../space/fields/gas-field.ts';
import { MICROMETRES } from '../../space/fields/liquid-field.ts';
import { boxAround, closestPointInBox } from '../../space/math/box.ts';
import { distance, vec, type Vec } from '../../space/math/vector.ts';
import { COST } from '../../space/work/work-meter.ts';
import { amountPerLitre } from './fill.ts';
import { immersionAt, immersionOf, poolUnder, submergedShare } from './immersion.ts';

/** `flames` looks this many metres round its point. */
const FLAME_REACH = 0.3;

const totalOf = (cells: readonly FieldCell[]): number => cells.reduce((sum, { amount }) => sum + amount, 0);

function litresOf({ space }: ReadonlyStage, counts: (owner: Entity) => boolean, room?: string): number {
  let litres = 0;
  for (const field of [space.fields.liquids, space.fields.gases]) {
    const cells = field.layer.groups.flatMap((group) => (counts(group.owner) ? group.cells : []));
    space.budget.charge(COST.fieldCell * cells.length);
    if (room !== undefined) field.sync();
    litres +=
      totalOf(room === undefined ? cells : cells.filter((cell) => field.roomOf(cell)?.id === room)) /
      amountPerLitre(field.id);
  }
  return litres;
}

function hasFlames({ world, space: { fields }, rules }: ReadonlyStage, point: Vec): boolean {
  const near = boxAround(point, vec(FLAME_REACH, FLAME_REACH, FLAME_REACH));
  return fields
    .regionsWithin(near)
    .filter(({ group }) => world.is(group.owner, rules.types.Burning))
    .some((region) =>
      fields
        .shapesWithin(region, near)
        .some(({ box }) => distance(closestPointInBox(box, point), point) <= FLAME_REACH),
    );
}

export const FLUID_OPERATORS: readonly Operator[] = [
  defineOperator({
    name: 'litres',
    help: 'How much there is of a type of liquid or gas, with its subtypes, in the level or in one room. Gas is counted at full density.',
    args: [arg.type('Object', 'Meta'), arg.optional(arg.named('rooms'))],
    build: ([type, room]) => numeric(({ stage }) => litresOf(stage, (owner) => stage.world.is(owner, type), room)),
  }),
  defineOperator({
    name: 'volume',
    help: 'The litres in one pool or cloud.',
    args: [arg.who],
    build: ([who]) =>
      numeric((context) => {
        const pool = who(context);
        return litresOf(context.stage, (owner) => owner === pool);
      }),
  }),
  defineOperator({
    name: 'depth',
    help: 'The metres of a type of liquid, with its subtypes, on the floor under a point.',
    args: [arg.type('Object', 'Meta'), arg.position],
    build: ([type, at]) =>
      numeric((context) => {
        const { world, space } = context.stage;
        const point = at(context);
        const cells = point ? space.fields.liquids.cellsUnder(point) : [];
        return totalOf(cells.filter(({ owner }) => world.is(owner, type))) / MICROMETRES;
      }),
  }),
  defineOperator({
    name: 'waterline',
    help: "The height of the surface of the liquid that a point is in or above, or else the point's own height.",
    args: [arg.position],
    build: ([at]) =>
      numeric((context) => {
        const [{ space }, point] = [context.stage, at(context)];
        return point ? ((immersionAt(space, point) ?? poolUnder(space, point))?.surface ?? point.y) : 0;
      }),
  }),
  defineOperator({
    name: 'submerged',
    help: "The share of the entity's height that is under a liquid, from 0 to 1.",
    args: [arg.who],
    build: ([who]) =>
      numeric((context) => {
        const { space } = context.stage;
        const body = space.bodies.of(who(context));
        const liquid = body && immersionOf(space, body);
        return body && liquid ? submergedShare(body, liquid.surface) : 0;
      }),
  }),
  defineOperator({
    name: 'density',
    help: 'The density of a type of gas, with its subtypes, at a point: from 0 to 1.',
    args: [arg.type('Object', 'Meta'), arg.position],
    build: ([type, at]) =>
      numeric((context) => {
        const { world, space } = context.stage;
        const point = at(context);
        const cells = (point ? space.fields.gases.cellsAround(point) : []).filter(({ owner }) => world.is(owner, type));
        return Math.min(
          1,
          cells.reduce((sum, cell) => sum + gasDensityOf(cell), 0),
        );
      }),
  }),
  defineOperator({
    name: 'flames',
    help: `Whether a liquid, a gas or a surface burns within ${FLAME_REACH} m of a point.`,
    args: [arg.position],
    build: ([at]) =>
      logical((context) => {
        const point = at(context);
        return point !== undefined && hasFlames(context.stage, point);
      }),
  }),
];
