import type { Entity } from '../../ecs/index.ts';
import { firstCause, type Cause } from '../../rules/cause.ts';
import * as arg from '../../rules/language/args.ts';
import { numeric } from '../../rules/language/expressions.ts';
import { defineEffect, defineOperator, definePropagator, type Words } from '../../rules/language/vocabulary.ts';
import { takersOf } from '../../rules/react/bearing.ts';
import type { Reached } from '../../rules/react/rule.ts';
import { broadcast } from '../../rules/react/sources.ts';
import type { Stage } from '../../rules/stage.ts';
import { holds } from '../../space/math/box.ts';
import { distance, type Vec } from '../../space/math/vector.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Walker } from '../core/character.ts';
import { whereIs } from '../core/cues.ts';
import { eyesOf } from '../core/eyes.ts';
import { Muffling } from './properties.ts';
import { SoundField, spreading } from './sound-field.ts';

const VIA = 'noise';
/** dB. No noise carries further than this. */
const LOUDEST = 120;

/** Metres that an ear may be outside its body, when he leans. */
const EAR_OFFSET = 2;

/** Metres, past which nothing is left of so many dB: every 6 dB double it, or a little less. */
const reachOf = (decibels: number): number => 1 << Math.min(30, Math.ceil(decibels / 6));

function earOf({ world, space }: Stage, listener: Entity): Vec | undefined {
  const body = space.bodies.of(listener);
  return body && (world.has(listener, Walker) ? eyesOf(world, listener) : body.middle);
}

/** Who hears a noise of so many dB, and who would have but for walls and doors. Silence is 0 dB. */
function hearers(stage: Stage, maker: Entity, stimulus: Entity, decibels: number, from: Vec | undefined): Reached[] {
  if (!from || !(decibels > 0)) return [];
  let field: SoundField | undefined;
  const furthest = reachOf(decibels) + EAR_OFFSET;
  const mayHear = (entity: Entity): boolean => {
    const bounds = stage.space.bodies.of(entity)?.bounds;
    return bounds !== undefined && holds(bounds, from, furthest);
  };
  const takers = takersOf(stage, stimulus);
  stage.space.budget.charge(COST.candidate * takers.length);
  return takers.filter(mayHear).flatMap((entity): Reached[] => {
    const to = earOf(stage, entity);
    if (!to || entity === maker || spreading(distance(from, to)) >= decibels) return [];
    field ??= new SoundField(stage.space, from, decibels);
    const way = field.to(to, 'end', maker);
    if (!way)
      return [
        { entity, share: 0, to, blocked: { reason: 'no way leads there', at: stage.space.ray(from, to)?.point } },
      ];
    const { points, metres, obstruction, loss } = way;
    const note = `${Math.round(decibels)} dB, less ${Math.round(loss - obstruction)} over ${metres.toFixed(1)} m${obstruction > 0 ? ` and ${obstruction} on the way` : ''}`;
    const blocked = loss >= decibels ? { reason: 'too faint', at: to } : undefined;
    return [{ entity, share: Math.max(0, decibels - loss) / decibels, to, path: points, note, blocked }];
  });
}

export function makeNoise(
  stage: Stage,
  maker: Entity,
  stimulus: Entity,
  decibels: number,
  from: Vec | undefined,
  cause: Cause = firstCause(),
): void {
  const intensity = Math.min(LOUDEST, decibels);
  broadcast(
    stage,
    { stimulus, source: maker, intensity, via: VIA, from },
    hearers(stage, maker, stimulus, intensity, from),
    cause,
  );
}

export const noiseVocabulary: Words = {
  properties: [Muffling],
  propagators: [
    definePropagator({
      name: VIA,
      help: 'All who hear it, through portals and doors. The intensity is in dB at a metre, and what is left above 0 arrives.',
      args: {},
      build: () => ({
        extent: { kind: 'none' },
        reach: (stage, bearer, intensity, stimulus) =>
          hearers(stage, bearer, stimulus, intensity, whereIs(stage, bearer)),
      }),
    }),
  ],
  effects: [
    defineEffect({
      name: VIA,
      help: 'The target gives off a stimulus once, as a noise of so many dB.',
      args: { stimulus: arg.type('Stimulus'), intensity: arg.number },
      build:
        ({ stimulus, intensity }) =>
        (context, maker) =>
          makeNoise(
            context.stage,
            maker,
            stimulus,
            intensity.evaluate(context),
            whereIs(context.stage, maker),
            context.cause,
          ),
    }),
  ],
  operators: [
    defineOperator({
      name: 'noiseLoss',
      help: 'The dB that a noise from the second loses on its way to the ear of the first; endless if walls part them.',
      args: [arg.who, arg.who],
      build: ([listener, maker]) =>
        numeric((context) => {
          const { stage } = context;
          const [ear, from] = [earOf(stage, listener(context)), whereIs(stage, maker(context))];
          return (
            (ear && from && new SoundField(stage.space, from, LOUDEST).to(ear, 'end', maker(context))?.loss) ?? Infinity
          );
        }),
    }),
  ],
};
