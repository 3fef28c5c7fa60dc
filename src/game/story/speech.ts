import { defineProperty, field } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Arg, type Expression, type Words } from '../../rules/language/vocabulary.ts';
import { roll, saltOf } from '../../rules/random.ts';
import { toTicks } from '../../space/math/time.ts';
import { playSound } from '../core/cues.ts';

export const Speech = defineProperty({
  name: 'Speech',
  help: "How a character speaks. It keeps the character's lines from overlapping.",
  fields: {
    until: field.amount(0, 'ticks', "When the character's last line ends."),
    voice: field.name('sounds', "The sound that is played for the character's lines in a conversation."),
    mute: field.flag(false, 'Whether the character never speaks.'),
  },
});

const LINE_TICKS = toTicks(2.5);

const lines: Arg<Expression<string>[]> = { ...arg.listOf(arg.text), shape: 'list of texts' };

export const speechVocabulary: Words = {
  properties: [Speech],
  effects: [
    defineEffect({
      name: 'say',
      help: "Shows `text`, or `oneOf` several texts, and plays `sound`. The player's line is shown as a hint, and anyone else's as a subtitle within earshot. Such a subtitle is dropped while its speaker is saying another, unless it is `urgent`.",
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
