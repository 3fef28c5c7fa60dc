import { defineFlavor, field, type Entity, type World } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { defineEffect, type Words } from '../../rules/language/vocabulary.ts';
import type { Stage } from '../../rules/stage.ts';
import { cos } from '../../space/math/scalar.ts';
import { distance, dot, normalise, raise, subtract } from '../../space/math/vector.ts';
import { eyesOf, gazeOf } from '../core/eyes.ts';

export const Notes = defineFlavor({
  name: 'Notes',
  help: 'From the player to itself, for each line in the notebook, oldest first.',
  repeats: true,
  internal: true,
  fields: { text: field.text('', 'The line.'), when: field.amount(0, 'ticks', 'When it was written.') },
});

/** The player's view for notes: its range in metres, and its half-angle in degrees. */
const VIEW_RANGE = 25;
const VIEW_HALF_ANGLE = 60;

export function notebookLinesOf(world: World, player: Entity): string[] {
  const notes = world.links(Notes);
  return notes.from(player).map((link) => notes.get(link, Notes.text));
}

export function hasJustNoted({ world, player, tick }: Pick<Stage, 'world' | 'player' | 'tick'>): boolean {
  const notes = world.links(Notes);
  return notes.from(player).some((link) => notes.get(link, Notes.when) === tick);
}

function playerSees({ world, space, player }: Stage, subject: Entity): boolean {
  const middle = space.bodies.of(subject)?.middle;
  if (subject === player || !middle || !space.bodies.of(player)) return subject === player;
  const eyes = eyesOf(world, player);
  const inView =
    distance(eyes, middle) <= VIEW_RANGE &&
    dot(normalise(subtract(middle, eyes)), gazeOf(world, player)) >= cos(VIEW_HALF_ANGLE);
  return inView && space.isClear(eyes, raise(middle, 0.05), ({ opaque, entity }) => opaque && entity !== subject);
}

export const notebookVocabulary: Words = {
  flavors: [Notes],
  effects: [
    defineEffect({
      name: 'note',
      help: "Adds a line to the player's notebook, if the player sees the target and does not have the line yet.",
      args: { text: arg.words },
      build:
        ({ text }) =>
        ({ stage }, subject) => {
          const { world, player, tick } = stage;
          if (notebookLinesOf(world, player).includes(text) || !playerSees(stage, subject)) return;
          world.links(Notes).add(player, player, { text, when: tick });
          stage.record.cue({ kind: 'message', text: `Noted: ${text}`, entity: player });
        },
    }),
  ],
};
