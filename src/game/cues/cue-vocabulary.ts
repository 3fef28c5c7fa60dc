import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import { cuePositionOf, playAction, playSound } from '../core/cues.ts';

export const cueVocabulary: Words = {
  effects: [
    defineEffect({
      name: 'play',
      help: 'Plays a sound at the target. Only the player hears it: guards hear stimuli, such as those of `noise`.',
      args: { sound: arg.named('sounds'), volume: arg.withDefault(arg.number, 1) },
      build:
        ({ sound, volume }) =>
        (context, target) =>
          playSound(context.stage, sound, target, Math.min(1, Math.max(0, volume.evaluate(context) || 0))),
    }),
    defineEffect({
      name: 'emit',
      help: "Shows one burst of particles at the target's middle.",
      args: { particles: arg.named('particles') },
      build:
        ({ particles }) =>
        ({ stage }, entity) => {
          const at = cuePositionOf(stage, entity);
          if (at) stage.record.cue({ kind: 'particles', asset: particles, entity, at });
        },
    }),
    defineEffect({
      name: 'animate',
      help: "Plays one of the target's animations once.",
      args: { action: arg.words },
      build:
        ({ action }) =>
        ({ stage }, target) =>
          playAction(stage, target, action),
    }),
  ],
};
