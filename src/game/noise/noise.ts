import type { Entity } from '../../ecs/index.ts';
import { firstCause, type Cause } from '../../rules/cause.ts';
import * as arg from '../../rules/language/args.ts';
import { numeric } from '../../rules/language/expressions.ts';
import { defineEffect, defineOperator, definePropagator, type Words } from '../../rules/language/vocabulary.ts';
import { receiversOf } from '../../rules/react/held-rules.ts';
import type { Reached } from '../../rules/react/rule.ts';
import { broadcast } from '../../rules/react/sources.ts';
import type { Stage } from '../../rules/stage.ts';
import { containsPoint } from '../../space/math/box.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Walker } from '../core/character.ts';
import { cuePositionOf } from '../core/cues.ts';
import { eyesOf } from '../core/eyes.ts';
import { Muffling } from './properties.ts';
import { SoundField, distanceLoss } from './sound-field.ts';

const VIA = 'noise';
/** The loudest possible noise, in dB. It limits how far any noise carries. */
const MAX_DECIBELS = 120;

/** Metres that the ears of a leaning character may be outside its body. */
const EAR_OFFSET = 2;

/** An upper bound, in metres, on how far a noise of so many dB carries. Each 6 dB at most doubles the distance. */
const reachOf = (decibels: number): number => 1 << Math.min(30, Math.ceil(decibels / 6));

function earOf({ world, space }: Stage, listener: Entity): Vec | undefined {
  const body = space.bodies.of(listener);
  return body && (world.has(listener, Walker) ? eyesOf(world, listener) : body.middle);
}

/** The entities that hear a noise, and those that would have without walls and doors. Silence is 0 dB. */
function findListeners(
  stage: Stage,
  maker: Entity,
  stimulus: Entity,
  decibels: number,
  from: Vec | undefined,
): Reached[] {
  if (!from || !(decibels > 0)) return [];
  let field: SoundField | undefined;
  const furthest = reachOf(decibels) + EAR_OFFSET;
  const mayHear = (entity: Entity): boolean => {
    const bounds = stage.space.bodies.of(entity)?.bounds;
    return bounds !== undefined && containsPoint(bounds, from, furthest);
  };
  const receivers = receiversOf(stage, stimulus);
  stage.space.budget.charge(COST.candidate * receivers.length);
  return receivers.filter(mayHear).flatMap((entity): Reached[] => {
    const to = earOf(stage, entity);
    if (!to || entity === maker || distanceLoss(distance(from, to)) >= decibels) return [];
    field ??= new SoundField(stage.space, from, decibels);
    const route = field.to(to, 'end', maker);
    if (!route)
      return [
        { entity, share: 0, to, blocked: { reason: 'no way leads there', at: stage.space.ray(from, to)?.point } },
      ];
    const { points, metres, obstruction, loss } = route;
    const note = `${Math.round(decibels)} dB, less ${Math.round(loss - obstruction)} over ${metres.toFixed(1)} m${obstruction > 0 ? ` and ${obstruction} on the way` : ''}`;
    const blocked = loss >= decibels ? { reason: 'too faint', at: to } : undefined;
    return [{ entity, share: Math.max(0, decibels - loss) / decibels, to, path: points, note, blocked }];
  });
}

/** Sends a stimulus as a noise of so many dB, through portals and doors, to every entity that can hear it. */
export function makeNoise(
  stage: Stage,
  maker: Entity,
  stimulus: Entity,
  decibels: number,
  from: Vec | undefined,
  cause: Cause = firstCause(),
): void {
  const intensity = Math.min(MAX_DECIBELS, decibels);
  broadcast(
    stage,
    { stimulus, source: maker, intensity, via: VIA, from },
    findListeners(stage, maker, stimulus, intensity, from),
    cause,
  );
}

export const noiseVocabulary: Words = {
  properties: [Muffling],
  propagators: [
    definePropagator({
      name: VIA,
      help: 'Reaches everything that hears the bearer, through portals and doors. The intensity is in dB at one metre, and what is left above 0 dB arrives.',
      args: {},
      build: () => ({
        extent: { kind: 'none' },
        reach: (stage, bearer, intensity, stimulus) =>
          findListeners(stage, bearer, stimulus, intensity, cuePositionOf(stage, bearer)),
      }),
    }),
  ],
  effects: [
    defineEffect({
      name: VIA,
      help: 'Makes the target give off a stimulus once, as a noise of `intensity` dB.',
      args: { stimulus: arg.type('Stimulus'), intensity: arg.number },
      build:
        ({ stimulus, intensity }) =>
        (context, maker) =>
          makeNoise(
            context.stage,
            maker,
            stimulus,
            intensity.evaluate(context),
            cuePositionOf(context.stage, maker),
            context.cause,
          ),
    }),
  ],
  operators: [
    defineOperator({
      name: 'noiseLoss',
      help: 'The dB that a noise from the second entity loses on its way to the ear of the first, or infinity if no path joins them.',
      args: [arg.who, arg.who],
      build: ([listener, maker]) =>
        numeric((context) => {
          const { stage } = context;
          const [ear, from] = [earOf(stage, listener(context)), cuePositionOf(stage, maker(context))];
          return (
            (ear && from && new SoundField(stage.space, from, MAX_DECIBELS).to(ear, 'end', maker(context))?.loss) ??
            Infinity
          );
        }),
    }),
  ],
};
