import { roll, saltOf } from '../../rules/globals.ts';
import { Label } from '../../rules/label.ts';
import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Arg, type Expression, type Words } from '../../rules/language/vocabulary.ts';
import { toTicks } from '../../space/time.ts';
import { playAction, playSound, whereIs } from './cues.ts';
import { Emitter, Hum, Model, Pose, Speech, Tint } from './properties.ts';

const LINE_TICKS = toTicks(2.5);
const lines: Arg<Expression<string>[]> = { ...arg.listOf(arg.text), shape: 'list of texts' };

export const presenceWords: Words = {
  properties: [Label, Model, Tint, Emitter, Hum, Pose, Speech],
  effects: [
    defineEffect({
      name: 'play',
      help: 'Plays a sound at the target, for the player. Guards hear only stimuli.',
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
          const at = whereIs(stage, entity);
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
    defineEffect({
      name: 'say',
      help: 'Shows `text`, or `oneOf` several, with a `sound`. From the player it is a hint. From anyone else it is a subtitle within earshot, and waits its turn unless it is `urgent`: one said during another is dropped.',
      needsNoTarget: true,
      args: {
        text: arg.optional(arg.text),
        oneOf: arg.optional(lines),
        sound: arg.optional(arg.named('sounds')),
        urgent: arg.withDefault(arg.flag, false),
      },
      build({ text, oneOf = [], sound = '', urgent }, site) {
        const choices = text ? [text, ...oneOf] : oneOf;
        if (choices.length === 0) site.fail('"say" needs "text" or "oneOf".');
        const salt = saltOf(site.path.join());
        return (context, entity) => {
          const { stage } = context;
          const { world, tick } = stage;
          if (entity !== stage.player) {
            if (world.get(entity, Speech.mute) || (!urgent && tick < world.get(entity, Speech.until))) return;
            world.set(entity, Speech.until, tick + LINE_TICKS);
          }
          const line = choices[Math.floor(roll(world, entity, salt) * choices.length)];
          stage.record.cue({ kind: 'message', text: line.evaluate(context), entity });
          playSound(stage, sound, entity);
        };
      },
    }),
  ],
};
