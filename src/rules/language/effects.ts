import { reshape, type Entity, type Field, type Flavor, type Value } from '../../ecs/index.ts';
import { fromAngles } from '../../space/math/quaternion.ts';
import { toTicks } from '../../space/math/time.ts';
import { Suspends } from '../../space/physics/properties.ts';
import { COST } from '../../space/work/work-meter.ts';
import { attributeToCause, causeCiting } from '../blame.ts';
import { spendWork, warnOfOverload } from '../budget.ts';
import { VARIABLE_CHANGED, dispatchTriggers } from '../events/channels.ts';
import { setOutcome } from '../globals.ts';
import { nameOfKey } from '../names.ts';
import { applyMeta, changeType, despawn, revokeMeta, spawn } from '../objects.ts';
import type { Context } from '../stage.ts';
import * as arg from './args.ts';
import type { SourceContext } from './source-context.ts';
import { compileCoercion } from './values.ts';
import { defineEffect, type Arg, type EffectWord, type Expression } from './vocabulary.ts';

/** The most links of one flavor. A rule that links everything to everything would otherwise fill the memory. */
const MAX_LINKS = 200_000;

/** Compiles a write to one field: `to` sets its value, and `by` adds to it. */
function compileWrite(
  field: Field,
  { to, by }: { to?: Expression; by?: Expression<number> },
  site: SourceContext,
): (context: Context, holder: Entity) => void {
  const given = to ?? by;
  if (!given || (to && by)) return site.fail('"set" needs either "to" or "by".');
  if (by && typeof field.initial !== 'number')
    site.at('by').fail('"by" adds to a number. For anything else, use "to".');
  const coerce = compileCoercion(field, given, site.at(to ? 'to' : 'by'));
  return (context, holder) => {
    const { world } = context.stage;
    const value = coerce(
      by ? Number(world.get(holder, field)) + by.evaluate(context) : given.evaluate(context),
      context,
    );
    if (value !== undefined) world.set(holder, field, value);
  };
}

/** A flavor whose links a level may make and remove. */
export const writableFlavor: Arg<Flavor> = {
  shape: 'flavor',
  form: arg.flavor.form,
  compile(written, site) {
    const flavor = arg.flavor.compile(written, site);
    return flavor.internal
      ? site.fail(`${flavor.name} links are kept by the engine; a level can only read them.`)
      : flavor;
  },
};

const linkData: Arg<Record<string, unknown>> = {
  shape: 'field → expression',
  form: { is: 'table', of: arg.expression.form },
  compile: (written, site) => site.record(written),
};

export const EFFECTS: readonly EffectWord[] = [
  defineEffect({
    name: 'set',
    help: "Sets a variable or a field `to` a value, or changes it `by` an amount. A field, or a variable that each entity has, is set on the target. A number is clamped to the field's range.",
    needsNoTarget: true,
    args: {
      var: arg.optional(arg.named('vars')),
      field: arg.optional(arg.propertyField),
      to: arg.optional(arg.expression),
      by: arg.optional(arg.number),
    },
    build(args, site) {
      if (args.var !== undefined && !args.field) {
        const { id, field } = site.scope.variable(args.var);
        const write = compileWrite(field, args, site);
        const key = args.var;
        return (context, target) => {
          const { world, player } = context.stage;
          const owner = id === undefined ? target : world.named(id);
          const before = world.get(owner, field);
          write(context, owner);
          if (world.get(owner, field) !== before)
            dispatchTriggers(context, VARIABLE_CHANGED, id === undefined ? target : player, key);
        };
      }
      if (!args.field || args.var !== undefined) return site.fail('"set" needs either "var" or "field".');
      const { property, field } = args.field;
      const write = compileWrite(field, args, site);
      return (context, target) => {
        const { world } = context.stage;
        if (world.has(target, property)) write(context, target);
        else reshape(world, target, () => write(context, target));
      };
    },
  }),
  defineEffect({
    name: 'add',
    help: 'Adds a metaproperty to the target. With `for`, it is removed that many seconds after the last such `add`.',
    supportsDryRun: true,
    args: { meta: arg.type('Meta'), for: arg.optional(arg.number) },
    build:
      ({ meta, for: seconds }) =>
      (context, target) => {
        if (context.dryRun) context.dryRun.push({ target, meta });
        else applyMeta(context, target, meta, seconds && toTicks(seconds.evaluate(context)));
      },
  }),
  defineEffect({
    name: 'remove',
    help: 'Removes a metaproperty and its subtypes from the target, even if they are inherited.',
    args: { meta: arg.type('Meta') },
    build:
      ({ meta }) =>
      (context, target) =>
        revokeMeta(context, target, meta),
  }),
  defineEffect({
    name: 'become',
    help: "Changes the target's type. Its own values, links and metaproperties stay.",
    args: { type: arg.type('Object') },
    build:
      ({ type }) =>
      (context, target) =>
        changeType(context, target, type),
  }),
  defineEffect({
    name: 'stimulate',
    help: 'Queues a stimulus for the target. The intensity defaults to that of the current delivery, or to 1 outside a delivery.',
    args: {
      stimulus: arg.type('Stimulus'),
      intensity: arg.withDefault(arg.number, ['intensity']),
      source: arg.withDefault(arg.who, '$self'),
    },
    build:
      ({ stimulus, intensity, source }) =>
      (context, receiver) => {
        const stimulation = { stimulus, receiver, source: source(context), intensity: intensity.evaluate(context) };
        context.stage.stimulate({ ...stimulation, via: 'effect' }, causeCiting(context, stimulation.source));
      },
  }),
  defineEffect({
    name: 'amplify',
    help: 'Multiplies the intensity by `times` and then adds `plus`, for the rest of this delivery.',
    needsNoTarget: true,
    supportsDryRun: true,
    args: { times: arg.withDefault(arg.number, 1), plus: arg.withDefault(arg.number, 0) },
    build:
      ({ times, plus }) =>
      (context) => {
        const { delivery } = context;
        if (delivery) delivery.intensity = delivery.intensity * times.evaluate(context) + plus.evaluate(context);
      },
  }),
  defineEffect({
    name: 'abort',
    help: 'Ends this delivery, so that no further effect or receptron runs for it.',
    supportsDryRun: true,
    needsNoTarget: true,
    args: {},
    build:
      () =>
      ({ delivery }) => {
        if (delivery) delivery.aborted = true;
      },
  }),
  defineEffect({
    name: 'link',
    help: 'Links the target to another entity. If the link already exists, only `data` is written to it.',
    args: { flavor: writableFlavor, to: arg.someone, data: arg.withDefault(linkData, {}) },
    build({ flavor, to, data }, site) {
      const writers = Object.entries(data).map(([name, written]) => {
        const here = site.at('data', name);
        const value = arg.expression.compile(written, here);
        const coerce = compileCoercion(arg.fieldOf(flavor, name, here, true), value, here);
        return (context: Context): [string, Value | undefined] => [name, coerce(value.evaluate(context), context)];
      });
      return (context, target) => {
        const values = Object.fromEntries(writers.map((write) => write(context)));
        const links = context.stage.world.links(flavor);
        if (!spendWork(context, COST.link + links.from(target).length, site.path)) return;
        if (links.count < MAX_LINKS || links.find(target, to(context))) links.add(target, to(context), values);
        else
          warnOfOverload(context.stage, `there are ${MAX_LINKS} ${nameOfKey(flavor.name)} links, so no more is made.`);
      };
    },
  }),
  defineEffect({
    name: 'unlink',
    help: "Removes the target's link to another entity. Without `to`, it removes all the target's links of that flavor.",
    args: { flavor: writableFlavor, to: arg.optional(arg.who) },
    build:
      ({ flavor, to }) =>
      (context, target) => {
        const links = context.stage.world.links(flavor);
        for (const link of links.from(target)) {
          context.stage.space.budget.charge(COST.candidate);
          if (to && links.destination(link) !== to(context)) continue;
          if (flavor === Suspends) attributeToCause(context, links.destination(link));
          links.remove(link);
        }
      },
  }),
  defineEffect({
    name: 'spawn',
    help: "Makes a new entity, at the target's position unless `at` is given.",
    needsNoTarget: true,
    args: { type: arg.type('Object'), at: arg.optional(arg.position), yaw: arg.withDefault(arg.number, 0) },
    build:
      ({ type, at, yaw }, site) =>
      (context, target) => {
        const point = at ? at(context) : context.stage.space.bodies.of(target)?.origin;
        if (point)
          spawn(context, type, point, fromAngles((yaw.evaluate(context) % 360 || 0) + (at ? site.scope.frame.yaw : 0)));
      },
  }),
  defineEffect({
    name: 'destroy',
    help: 'Removes the target, with its links and what it contains.',
    args: {},
    build: () => despawn,
  }),
  defineEffect({
    name: 'end',
    help: 'Ends the mission as won or lost, unless it already has an outcome.',
    needsNoTarget: true,
    args: { outcome: arg.choice('won', 'lost') },
    build:
      ({ outcome }) =>
      ({ stage }) =>
        setOutcome(stage.world, outcome),
  }),
];
