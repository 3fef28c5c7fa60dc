import { z } from 'zod';
import { filePath, type NameSchema } from './names.ts';
import { fraction, numberBetween } from './values.ts';

const MAX_SECONDS = 32;
/** Seconds of layers that one recipe may ask for, over all its repeats and variations. */
const MAX_LAYER_SECONDS = 120;
/** The most grains that may sound at once, on average. Each costs as much as an oscillator. */
const MAX_GRAINS = 40;

const seconds = numberBetween(0, MAX_SECONDS);
const span = numberBetween(0.001, MAX_SECONDS);
const hertz = numberBetween(20, 14_000);
const decibels = numberBetween(-80, 20);
const range = (value: z.ZodNumber) =>
  z.tuple([value, value]).refine(([low, high]) => low <= high, 'Put the lower number first.');
/** One value, or several spread evenly over the layer's length. */
const curve = (value: z.ZodNumber) => z.union([value, z.array(value).min(1).max(32)]);

const modes = z
  .array(z.tuple([hertz, span, decibels]))
  .min(1)
  .max(24);

const vowels = z.string().regex(/^[aeiouym]{1,32}$/, 'Write up to 32 of the letters a, e, i, o, u, y and m.');

const shaping = {
  take: z.int().min(1).max(8).optional().describe('Puts it in this one of the `variations` only.'),
  at: seconds.default(0).describe('When it begins, in seconds.'),
  length: span.optional().describe('Seconds. By default it lasts to the end of the sound, or for the whole loop.'),
  gain: decibels.default(0).describe('How loud it is relative to the other layers, in dB.'),
  attack: seconds.default(0.001).describe('Seconds to fade in.'),
  decay: span.optional().describe('Seconds to die away by 60 dB, after the attack.'),
  release: seconds.default(0.01).describe('Seconds to fade out at its end.'),
  swell: curve(fraction).default(1).describe('Its volume envelope over time.'),
  flutter: z
    .tuple([numberBetween(0.1, 200), fraction])
    .optional()
    .describe('Random modulation of its volume: [times a second, depth].'),
  highpass: curve(hertz).optional().describe('The cutoff of a high-pass filter, in Hz.'),
  lowpass: curve(hertz).optional().describe('The cutoff of a low-pass filter, in Hz.'),
  band: curve(hertz).optional().describe('The centre of a band-pass filter, in Hz.'),
  q: numberBetween(0.3, 80).default(1).describe('How narrow `band` is.'),
  repeats: z
    .array(z.tuple([seconds, decibels, numberBetween(-36, 36)]))
    .max(16)
    .default([])
    .describe('Plays it again, once for each [seconds after `at`, dB, semitones].'),
};

const layer = <Source extends string, Own extends z.ZodRawShape>(source: Source, help: string, own: Own) =>
  z.strictObject({ source: z.literal(source).describe(help), ...own, ...shaping });

const layerSchema = z.discriminatedUnion('source', [
  layer('noise', 'Air, scuffs and rumble.', {
    colour: z.enum(['white', 'pink', 'brown']).default('pink').describe('From hiss to rumble.'),
  }),
  layer('strike', 'A blow on a body that has many resonances and no note.', {
    hz: range(hertz).describe('The lowest and highest resonance.'),
    ring: span.describe('Seconds for the lowest to die away. Higher ones go sooner.'),
    count: z.int().min(1).max(48).default(20).describe('How many resonances.'),
  }),
  layer('modes', 'A blow on a tuned body, such as a bell.', {
    modes: modes.describe('Each resonance, as [Hz, seconds to die away, dB].'),
  }),
  layer('pluck', 'A pair of gut strings on a wooden body, as on a lute.', {
    pitch: hertz.describe('The pitch, in Hz.'),
    ring: span.default(2).describe('Seconds for the note to die away. Its overtones go sooner.'),
  }),
  layer('grains', 'A shower of tiny events: grit, crackle, drops or shards.', {
    rate: curve(numberBetween(0, 5000)).describe('How many a second.'),
    hz: range(hertz).describe('The lowest and highest pitch of a grain.'),
    ring: numberBetween(0.001, 1).default(0.004).describe('Seconds for one to die away.'),
    rise: numberBetween(0, 2).default(0).describe('Octaves that one climbs as it rings, as a bubble does.'),
  }).refine(
    ({ rate, ring }) => Math.max(...[rate].flat()) * ring <= MAX_GRAINS,
    `Too many grains ring at once. Keep "rate" times "ring" to ${MAX_GRAINS} or less.`,
  ),
  layer('creak', 'Two things that stick and slip: a hinge, a rope or a ratchet.', {
    rate: curve(numberBetween(1, 2000)).describe('Slips a second.'),
    rough: fraction.default(0.2).describe('How uneven the slips are.'),
    modes: modes.describe('The resonances that they excite, as [Hz, seconds to die away, dB].'),
  }),
  layer('tone', 'A held note: a whistle or a string.', {
    pitch: curve(hertz).describe('The pitch, in Hz.'),
    harmonics: z.array(decibels).min(1).max(16).default([0]).describe('The level of each harmonic, in dB.'),
    waver: numberBetween(0, 4).default(0.1).describe('Semitones by which the pitch wanders.'),
  }),
  layer('voice', 'A human throat and mouth.', {
    pitch: curve(numberBetween(40, 1500)).describe('The pitch, in Hz.'),
    vowels: vowels.describe(
      'Shapes of the mouth, spread evenly over its length. y is the vowel of "uh"; m shuts the lips.',
    ),
    breath: curve(fraction).default(0.1).describe('0 is all voice, and 1 a whisper.'),
    effort: curve(fraction).default(0.3).describe('0 is a murmur, and 1 a yell.'),
    rough: fraction.default(0.1).describe('How hoarse it is.'),
  }),
  layer('talk', 'A voice that makes up syllables, different in each variation.', {
    pitch: numberBetween(40, 600).describe('The usual pitch, in Hz.'),
    vowels: vowels.default('aeouyyy').describe('The shapes of the mouth that it draws from.'),
    pace: numberBetween(1, 10).default(4.5).describe('Syllables a second.'),
    lilt: numberBetween(0, 12).default(3).describe('Semitones by which the pitch rises and falls.'),
    breath: fraction.default(0.2).describe('0 is all voice, and 1 a whisper.'),
    effort: curve(fraction).default(0.3).describe('0 is a murmur, and 1 a yell.'),
    rough: fraction.default(0.2).describe('How hoarse it is.'),
  }),
]);

const ambienceSchema = (name: NameSchema) =>
  z.strictObject({
    where: z.enum(['indoors', 'outdoors', 'everywhere', 'rain']).describe('Outdoors is any room with `sky`.'),
    alert: range(z.int().min(0).max(4)).optional().describe('Only while the highest alert of anyone is in this range.'),
    styles: z.array(name('styles')).max(32).optional().describe('Only in rooms of these styles.'),
    slot: z
      .string()
      .max(40)
      .optional()
      .describe('Among the sounds that share a slot and suit the room, only the last plays.'),
    every: range(numberBetween(1, 3600))
      .optional()
      .describe('The minimum and maximum seconds between plays. By default it loops.'),
  });

/** Seconds of layers that are synthesised for a recipe, over all its repeats and variations. */
export function layerSeconds(sound: {
  length: number;
  variations: number;
  layers: z.output<typeof layerSchema>[];
}): number {
  const { length, layers, variations } = sound;
  return layers.reduce(
    (sum, each) => sum + (each.length ?? length) * (1 + each.repeats.length) * (each.take ? 1 : variations),
    0,
  );
}

export const soundSchema = (name: NameSchema) =>
  z
    .strictObject({
      file: filePath('wav', 'mp3', 'ogg', 'flac').optional(),
      length: numberBetween(0.02, MAX_SECONDS).default(1).describe('Seconds. A `file` has its own length.'),
      loop: z.boolean().default(false).describe('Joins its end to its beginning.'),
      loudness: numberBetween(-70, -6)
        .default(-24)
        .describe('The level of its loudest tenth of a second, in dB below full scale.'),
      reach: numberBetween(1, 200).default(20).describe('The distance in metres at which it becomes inaudible.'),
      echo: fraction.default(1).describe("How much of it goes to the room's echo."),
      variations: z.int().min(1).max(8).default(1).describe('How many variations are synthesised.'),
      vary: fraction.default(0.3).describe('How far the variations differ in pitch, timing and balance.'),
      spoken: z
        .boolean()
        .default(false)
        .describe('It is a voice: each entity has its own pitch, and plays one such sound at a time.'),
      swellsInto: name('sounds')
        .optional()
        .describe(
          'For a loop: all that play it in one room share a voice, and this second loop fades in as they grow.',
        ),
      ambience: ambienceSchema(name).optional().describe('Where it plays by itself, as a background.'),
      layers: z.array(layerSchema).max(16).default([]).describe('What is mixed to make it.'),
    })
    .refine(
      ({ file, layers }) => (file === undefined) !== (layers.length === 0),
      'A sound needs either "layers" or a "file".',
    )
    .refine(({ file, variations }) => file === undefined || variations === 1, {
      path: ['variations'],
      message: 'A sound from a "file" has only one variation.',
    })
    .refine(({ length, layers }) => layers.every(({ at }) => at < length), {
      path: ['layers'],
      message: 'A layer begins after the sound has ended. Lower its "at", or raise the sound\'s "length".',
    })
    .refine(({ layers, variations }) => layers.every(({ take = 1 }) => take <= variations), {
      path: ['layers'],
      message: 'A layer is in a variation that does not exist. Lower its "take", or raise the sound\'s "variations".',
    })
    .refine(
      ({ layers, variations }) =>
        layers.some(({ take }) => take === undefined) ||
        layers.length === 0 ||
        new Set(layers.map(({ take }) => take)).size >= variations,
      {
        path: ['layers'],
        message: 'A variation has no layers, and would be silent. Give it one, or lower "variations".',
      },
    )
    .refine(
      (sound) => layerSeconds(sound) <= MAX_LAYER_SECONDS,
      `Its layers, repeats and variations come to more than ${MAX_LAYER_SECONDS} seconds. Use fewer, or shorter ones.`,
    );

export type SoundSpec = z.output<ReturnType<typeof soundSchema>>;
export type LayerSpec = SoundSpec['layers'][number];
export type AmbienceSpec = NonNullable<SoundSpec['ambience']>;
