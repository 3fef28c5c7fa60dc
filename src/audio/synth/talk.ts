import type { SynthRandom } from './random.ts';
import { SAMPLE_RATE, amplifyByCurve, layerCurveAt, toRatio } from './signal.ts';
import type { LayerSource } from './source.ts';
import { voiceSource } from './voice.ts';

/** One position of the mouth and throat. The voice is interpolated from each pose to the next. */
interface Pose {
  readonly mouth: string;
  readonly strength: number;
  /** The pitch above the speaker's usual one, in multiples of the layer's `lilt`. */
  readonly lift: number;
  readonly breathy: boolean;
}

/** The average number of poses in a syllable: one for the consonant, and one to three for the vowel. */
const POSES_PER_SYLLABLE = 3;
/** The minimum and maximum number of poses between two pauses. */
const PHRASE = [14, 30] as const;
const REST: Pose = { mouth: 'm', strength: 0, lift: 0, breathy: false };
/** Approximations of the consonants m, b, w, y and h. */
const CONSONANTS = [
  { mouth: 'm', strength: 0.5, breathy: false },
  { mouth: 'm', strength: 0.04, breathy: false },
  { mouth: 'u', strength: 0.35, breathy: false },
  { mouth: 'i', strength: 0.25, breathy: false },
  { mouth: 'e', strength: 0.2, breathy: true },
];

const pick = <Item>(items: ArrayLike<Item>, random: SynthRandom): Item =>
  items[Math.floor(random.next() * items.length)];

function syllable(vowels: string, stressed: boolean, random: SynthRandom): Pose[] {
  const lift = (stressed ? 0.7 : 0) + 0.3 * random.signed();
  const held = pick(stressed ? [2, 3] : [1, 1, 2], random);
  const vowel = { mouth: pick(vowels, random), strength: stressed ? 1 : 0.6, lift, breathy: false };
  return [{ ...pick(CONSONANTS, random), lift: lift / 3 }, ...Array.from({ length: held }, () => vowel)];
}

/**
 * Generates the syllables of one breath. Their pitch and strength fall, and the last either drops or, sometimes, rises
 * like a question.
 */
function phrase(count: number, vowels: string, random: SynthRandom): Pose[] {
  const poses: Pose[] = [];
  for (let stressed = random.next() < 0.5; poses.length < count; stressed = !stressed && random.next() < 0.65) {
    poses.push(...syllable(vowels, stressed, random));
  }
  const ending = random.next() < 0.25 ? 1.2 : -0.9;
  return poses
    .slice(0, count)
    .map((pose, n) => ({
      ...pose,
      strength: pose.strength * (1 - (0.35 * n) / count),
      lift: pose.lift + 0.3 - (0.8 * n) / count + ending * Math.max(0, (n + 4 - count) / 3),
    }));
}

/** Generates speech-like babble, with different syllables in each take. */
export const talkSource: LayerSource<'talk'> = (samples, layer, ratio, random) => {
  const count = Math.ceil((samples.length / SAMPLE_RATE) * layer.pace * POSES_PER_SYLLABLE);
  const poses = [REST];
  while (poses.length <= count) {
    if (poses.length > 1) poses.push(REST, REST, REST, REST);
    const left = count + 1 - poses.length;
    const wanted = Math.round(layerCurveAt(PHRASE, random.next()));
    // If the remainder would be too short for a phrase, this phrase takes it too.
    poses.push(...phrase(left - wanted < PHRASE[0] ? left : wanted, layer.vowels, random));
  }
  poses.push(REST);
  const pitch = poses.map(({ lift }) => layer.pitch * toRatio(lift * layer.lilt));
  const breath = poses.map(({ breathy }) => (breathy ? Math.max(0.85, layer.breath) : layer.breath));
  const vowels = poses.map(({ mouth }) => mouth).join('');
  voiceSource(samples, { ...layer, source: 'voice', pitch, breath, vowels }, ratio, random);
  const strength = poses.map((pose) => pose.strength);
  amplifyByCurve(samples, strength);
};
