import { defineProperty, type Entity } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import { ScriptReader, Suspended, contextOfSuspended, scripted, suspend } from '../../rules/events/suspended.ts';
import * as arg from '../../rules/language/args.ts';
import { effects } from '../../rules/language/compile-effect.ts';
import { keyed } from '../../rules/language/keyed.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import type { Context, Stage } from '../../rules/stage.ts';
import { toTicks } from '../../space/math/time.ts';
import { Helpless } from '../core/character.ts';
import { playSound } from '../core/cues.ts';
import { alertLevel } from '../senses/alert.ts';
import { Speech } from './speech.ts';

const Talk = defineProperty({
  name: 'Talk',
  help: 'Marks a conversation that is going on.',
  inherited: false,
  fields: {},
});

/** The alert level at which a speaker breaks off a conversation. */
const DISTRACTED = 2;
const secondsToSay = (text: string): number => 1.5 + text.length / 15;

const lines = arg.listOf(
  keyed('a line, with "who" and "text"', {
    who: arg.who,
    text: arg.text,
    seconds: arg.optional(arg.constant(0, 600)),
    sound: arg.optional(arg.named('sounds')),
    effects: arg.withDefault(effects, []),
  }),
);
const scripts = new ScriptReader(lines);

function canTalk({ stage: { world } }: Context, speaker: Entity): boolean {
  return world.exists(speaker) && !world.has(speaker, Helpless) && alertLevel(world, speaker) < DISTRACTED;
}

/** Plays the next line of each conversation that is due. */
export function runConversations(stage: Stage): void {
  const { world, tick } = stage;
  for (const talk of world.all(Talk)) {
    const { due, step } = world.read(talk, Suspended);
    if (due > tick || !mayUpdate(stage, talk)) continue;
    const context = contextOfSuspended(stage, talk);
    const all = scripts.of(stage, talk) ?? [];
    const line = all.at(step);
    if (!line || !all.every(({ who }) => canTalk(context, who(context)))) {
      world.destroy(talk);
      continue;
    }
    const [speaker, text] = [line.who(context), line.text.evaluate(context)];
    const until = tick + toTicks(line.seconds ?? secondsToSay(text));
    world.add(talk, Suspended, { due: until, step: step + 1 });
    // Every participant is marked as speaking, which suppresses their idle remarks.
    for (const { who } of all) if (who(context) !== stage.player) world.set(who(context), Speech.until, until + 1);
    stage.record.cue({ kind: 'message', text, entity: speaker });
    playSound(stage, line.sound ?? world.get(speaker, Speech.voice), speaker);
    line.effects(context);
  }
}

export const conversationVocabulary: Words = {
  privateProperties: [Talk],
  effects: [
    defineEffect({
      name: 'converse',
      help: 'Makes characters say `lines` in turn, as subtitles within earshot. Each line has `who` and `text`, and may have `seconds`, `sound` and `effects`. The conversation stops if a speaker becomes helpless or reaches alert level 2.',
      needsNoTarget: true,
      args: { lines: scripted(lines) },
      build: (args) => (context) => void suspend(context, Talk, args.lines, 0),
    }),
  ],
};
