import { z } from 'zod';
import { colourSchema, fraction, numberBetween } from './values.ts';

export const SPRITES = [
  'glow',
  'flame',
  'puff',
  'streak',
  'chip',
  'ring',
  'star',
  'bolt',
  'fireball',
  'splinter',
] as const;

const layerSchema = z.strictObject({
  sprite: z
    .enum(SPRITES)
    .describe(
      'Its shape. A flame stands upright, a streak lies along its motion, a ring lies flat, a bolt joins a row of cues, a fireball cools to soot, and a splinter tumbles.',
    ),
  standing: z.int().min(0).max(32).default(0).describe('How many particles stay in place while an emitter is on.'),
  rate: numberBetween(0, 200).default(0).describe('How many particles an emitter gives off each second.'),
  burst: z.int().min(0).max(200).default(0).describe('How many particles a one-off cue gives off.'),
  life: numberBetween(0.02, 20).default(1).describe('The lifetime of a particle, in seconds.'),
  delay: numberBetween(0, 20).default(0).describe('Seconds that a particle waits before it appears.'),
  size: numberBetween(0.001, 20).default(0.1).describe('Its initial width, in metres.'),
  growth: numberBetween(0, 50).default(1).describe('Its final width, as a multiple of the initial one.'),
  tall: numberBetween(0.1, 20).default(1).describe('Its length, as a multiple of its width.'),
  vary: numberBetween(0, 0.9).default(0.3).describe('How much life, size and speed differ from one to the next.'),
  up: numberBetween(-10, 10).default(0).describe('Metres above the source at which it starts.'),
  scatter: numberBetween(0, 10)
    .default(0)
    .describe('How far from that point it may start, in metres, in any direction.'),
  speed: numberBetween(0, 50).default(0).describe('Its initial speed in a random direction, in m/s.'),
  flat: z.boolean().default(false).describe('Keeps the direction of `speed` level, so that a burst makes a ring.'),
  rise: numberBetween(-50, 50).default(0).describe('Upward speed that is added to `speed`, in m/s.'),
  gravity: numberBetween(-50, 50).default(0).describe('Its pull downwards, in m/s². Below 0, it floats up.'),
  drag: numberBetween(0, 50).default(0).describe('How fast it loses speed, per second.'),
  swirl: numberBetween(0, 20).default(0).describe('How hard eddies push it about, in m/s².'),
  bounce: fraction.optional().describe('Makes it hit walls and floors, and keep this much of its speed into them.'),
  colour: colourSchema.default('#ffffff').describe('Its initial colour.'),
  fade: colourSchema.optional().describe("Its colour at the end, and that of a flame's edge."),
  opacity: fraction.default(1).describe('Its peak opacity.'),
  shine: numberBetween(0, 20)
    .default(0)
    .describe('How brightly it shines by itself. At 0 it is lit by lamps, and hides what is behind it.'),
});

export const particlesSchema = () =>
  z.strictObject({
    layers: z.array(layerSchema).min(1).max(12).describe('The kinds of particle that make it up.'),
    jolt: numberBetween(0, 10).default(0).describe('Degrees by which a cue shakes a camera that is beside it.'),
  });

export type ParticlesSpec = z.output<ReturnType<typeof particlesSchema>>;
export type ParticleLayer = z.output<typeof layerSchema>;
