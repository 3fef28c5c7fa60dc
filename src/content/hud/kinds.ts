import * as arg from '../../rules/language/args.ts';
import { keyed } from '../../rules/language/keyed.ts';
import { wrongKind } from '../../rules/language/source-context.ts';
import type { Arg, Compiled } from '../../rules/language/vocabulary.ts';
import { aboutArg } from '../level/key-builders.ts';

const ANCHORS = [
  'topLeft',
  'top',
  'topRight',
  'left',
  'centre',
  'right',
  'bottomLeft',
  'bottom',
  'bottomRight',
] as const;

// Lengths are in ems: the height of the interface's text, which follows the window.
const shift = arg.constant(-100, 100);
const offset: Arg<number[]> = {
  shape: '[right, down]',
  form: { is: 'list', of: shift.form, length: 2 },
  compile(written, site) {
    const parts = arg.listOf(shift).compile(written, site);
    return parts.length === 2 ? parts : site.fail(wrongKind('[right, down]', written));
  },
};
const width = (ems: number): Arg<number> => arg.withDefault(arg.constant(0.1, 100), ems);

const label = arg.withDefault(arg.text, '');
const sound = arg.optional(arg.named('sounds'));

const rank = keyed('{ "if", "title", "text" }', {
  if: arg.withDefault(arg.boolean, true),
  title: arg.text,
  text: arg.withDefault(arg.text, ''),
});

const phrase = keyed('{ "what", "deed", "one", "several" }', {
  what: arg.named('happenings'),
  deed: arg.optional(arg.words),
  one: arg.optional(arg.words),
  several: arg.optional(arg.words),
});

/** The keys that every element has, besides `kind`. */
export const HUD_ELEMENT_ARGS = {
  anchor: arg.explained(
    'The corner, the edge or the middle of the screen that the element is attached to.',
    arg.withDefault(arg.choice(...ANCHORS), 'topLeft'),
  ),
  order: arg.explained('Its position among the elements that share its anchor.', arg.withDefault(arg.constant(), 0)),
  offset: arg.explained('Moves it right and down, in heights of a line of text.', arg.optional(offset)),
  size: arg.explained('A factor that scales the element.', arg.withDefault(arg.constant(0.25, 8), 1)),
  if: arg.explained('The element is shown only while this is true.', arg.withDefault(arg.boolean, true)),
  about: aboutArg,
};

/** Each kind of HUD element, with its help and its own keys. */
export const HUD_KINDS = {
  text: {
    help: 'A line or a paragraph.',
    args: {
      text: arg.text,
      face: arg.withDefault(arg.choice('book', 'italic', 'display'), 'book'),
      colour: arg.withDefault(arg.colour, '#e9dcc0'),
    },
  },
  counter: {
    help: 'A label, and a value that glints when it changes.',
    args: { label, value: arg.expression, colour: arg.withDefault(arg.colour, '#efc070') },
  },
  bar: {
    help: 'A bar under its label, full when `value` is `max`.',
    args: {
      label,
      value: arg.number,
      max: arg.withDefault(arg.number, 1),
      width: width(10.6),
      colour: arg.withDefault(arg.colour, '#efc070'),
    },
  },
  pips: {
    help: 'A row of `count` shapes or images, all full when `value` is `max`, which is `count` unless it is given.',
    args: {
      label,
      value: arg.number,
      max: arg.optional(arg.number),
      count: arg.withDefault(arg.whole(1, 50), 10),
      shape: arg.withDefault(arg.choice('disc', 'diamond', 'drop', 'shield'), 'disc'),
      image: arg.optional(arg.named('images')),
      colour: arg.withDefault(arg.colour, '#c9b88f'),
    },
  },
  image: {
    help: "One of the level's images.",
    args: { image: arg.named('images'), label, width: width(4), opacity: arg.withDefault(arg.number, 1) },
  },
  gem: { help: 'The light gem, which is black at 0 and brightest at 1.', args: { label, value: arg.number } },
  crosshair: {
    help: 'A dot, ringed over what can be used, and a diamond while a blow would knock the target out.',
    args: {},
  },
  prompt: { help: 'What the player can do with the object in view or in hand.', args: {} },
  page: { help: 'The letter that is being read.', args: {} },
  lock: { help: 'The pins of the lock that is being picked.', args: {} },
  marks: { help: 'A ring with a mark for each guard who is suspicious or alert.', args: {} },
  tools: { help: 'The tools, with their counts and keys.', args: {} },
  captions: {
    help: 'Hints for the player, or subtitles of speech that the player overhears.',
    args: { of: arg.choice('hints', 'subtitles') },
  },
  objectives: { help: 'The objectives, while Tab is held and just after a load.', args: {} },
  map: { help: 'The map of what has been explored, while Tab is held.', args: {} },
  news: {
    help: 'A notice when an objective changes, with the sounds `done`, `failed` and `new`.',
    args: { done: sound, failed: sound, new: sound },
  },
  wound: { help: 'Reddens the edges of the screen after a wound, wherever it is placed.', args: {} },
  total: {
    help: 'A row of the debrief: a value, and what it could have been. With `clock`, it is seconds.',
    args: { label, value: arg.expression, of: arg.optional(arg.number), clock: arg.withDefault(arg.flag, false) },
  },
  rating: {
    help: 'In the debrief of a win, the first of the `ranks` whose `if` is true.',
    args: { label, ranks: arg.listOf(rank) },
  },
  tales: {
    help: 'In the debrief, up to `count` chains of cause that end in a happening of weight `least` or more.',
    args: {
      label,
      count: arg.withDefault(arg.whole(1, 9), 3),
      least: arg.withDefault(arg.constant(0, 100), 5),
      phrases: arg.withDefault(arg.listOf(phrase), []),
      otherwise: arg.withDefault(arg.text, ''),
    },
  },
};

type Kinds = typeof HUD_KINDS;

export type HudElement = {
  [K in keyof Kinds]: { key: string; kind: K } & Compiled<typeof HUD_ELEMENT_ARGS> & Compiled<Kinds[K]['args']>;
}[keyof Kinds];
