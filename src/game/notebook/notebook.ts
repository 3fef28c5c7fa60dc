import { defineFlavor, field, type Entity, type World } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import type { Stage } from '../../rules/stage.ts';
import { cos } from '../../space/math/scalar.ts';
import { distance, dot, normalise, raise, subtract } from '../../space/math/vector.ts';
import { eyesOf, gazeOf } from '../core/eyes.ts';

export const Notes = defineFlavor({
  name: 'Notes',
  help: 'From the player to himself, for each line in his notebook, oldest first.',
  repeats: true,
  internal: true,
  fields: { text: field.text('', 'The line.'), when: field.amount(0, 'ticks', 'When he wrote it.') },
});

/** Metres, and degrees to either side. */
const FURTHEST = 25;
const WIDEST = 60;

export function linesOf(world: World, player: Entity): string[] {
  const notes = world.links(Notes);
  return notes.from(player).map((link) => notes.get(link, Notes.text));
}

export function hasJustNoted({ world, player, tick }: Pick<Stage, 'world' | 'player' | 'tick'>): boolean {
  const notes = world.links(Notes);
  return notes.from(player).some((link) => notes.get(link, Notes.when) === tick);
}

function witnesses({ world, space, player }: Stage, thing: Entity): boolean {
  const middle = space.bodies.of(thing)?.middle;
  if (thing === player || !middle || !space.bodies.of(player)) return thing === player;
  const eyes = eyesOf(world, player);
  const inView =
    distance(eyes, middle) <= FURTHEST && dot(normalise(subtract(middle, eyes)), gazeOf(world, player)) >= cos(WIDEST);
  return inView && space.isClear(eyes, raise(middle, 0.05), ({ opaque, entity }) => opaque && entity !== thing);
}

export const notebookVocabulary: Words = {
  flavors: [Notes],
  effects: [
    defineEffect({
      name: 'note',
      help: "Adds a line to the player's notebook, if he sees the target and does not have the line yet.",
      args: { text: arg.words },
      build:
        ({ text }) =>
        ({ stage }, thing) => {
          const { world, player, tick } = stage;
          if (linesOf(world, player).includes(text) || !witnesses(stage, thing)) return;
          world.links(Notes).add(player, player, { text, when: tick });
          stage.record.cue({ kind: 'message', text: `Noted: ${text}`, entity: player });
        },
    }),
  ],
};
