import * as arg from '../../rules/language/args.ts';
import { defineAction, type ActionWord } from '../../rules/language/vocabulary.ts';
import { GRAVITY, toTicks } from '../../space/math/time.ts';
import { distance, normalise, raise, subtract } from '../../space/math/vector.ts';
import { playAction } from '../core/cues.ts';
import { eyesOf } from '../core/eyes.ts';
import { goalArg } from '../core/goal-arg.ts';
import { Ammo, launchMissile } from '../missiles/missiles.ts';
import { isHostile } from '../senses/sight.ts';
import { findMeleeTarget } from '../weapons/melee.ts';
import { faceTowards } from './actions.ts';

/** The default height in metres above a goal at which a missile is aimed. It is low enough to hit a crouching target. */
const AIM_HEIGHT = 0.85;

export const FIGHTING_ACTIONS: readonly ActionWord[] = [
  defineAction({
    name: 'strike',
    help: 'Swings at a goal. After `windUp` seconds, a foe who is in front of the attacker and within `reach` gets the stimulus.',
    args: {
      at: goalArg,
      stimulus: arg.type('Stimulus'),
      intensity: arg.number,
      reach: arg.withDefault(arg.number, 1.5),
      windUp: arg.withDefault(arg.constant(0), 0.55),
      seconds: arg.withDefault(arg.constant(0), 0.9),
    },
    build:
      ({ at, stimulus, intensity, reach, windUp, seconds }) =>
      (context, { ticks }) => {
        const { stage, self } = context;
        const point = at(context);
        if (ticks === 0) playAction(stage, self, 'strike');
        // The attacker stops turning for the last third of the wind-up, so a quick step aside dodges the blow.
        if (point && ticks < (toTicks(windUp) * 2) / 3) faceTowards(stage, self, point);
        if (ticks === toTicks(windUp)) {
          const receiver = findMeleeTarget(
            stage,
            self,
            reach.evaluate(context),
            (other) => !isHostile(stage.world, self, other),
          );
          stage.stimulate({ stimulus, receiver, source: self, intensity: intensity.evaluate(context), via: 'blow' });
        }
        return ticks >= toTicks(Math.max(seconds, windUp)) ? 'done' : 'running';
      },
  }),
  defineAction({
    name: 'shoot',
    help: 'Plays the animation `action`, and after `windUp` seconds launches a missile of `type` at `height` above where the goal then is.',
    args: {
      at: goalArg,
      type: arg.type('Object'),
      height: arg.withDefault(arg.constant(), AIM_HEIGHT),
      action: arg.withDefault(arg.words, 'shoot'),
      windUp: arg.withDefault(arg.constant(0), 1.1),
      seconds: arg.withDefault(arg.constant(0), 1.4),
    },
    build:
      ({ at, type, height, action, windUp, seconds }) =>
      (context, { ticks }) => {
        const { stage, self } = context;
        const point = at(context);
        if (!point) return 'failed';
        if (ticks === 0) playAction(stage, self, action);
        faceTowards(stage, self, point);
        if (ticks === toTicks(windUp)) {
          const eyes = eyesOf(stage.world, self);
          const flightSeconds = distance(eyes, point) / Math.max(1, stage.world.get(type, Ammo.fastest));
          const aim = raise(point, height + (GRAVITY * flightSeconds * flightSeconds) / 2);
          launchMissile(stage, self, type, eyes, normalise(subtract(aim, eyes)), 1);
        }
        return ticks >= toTicks(Math.max(seconds, windUp)) ? 'done' : 'running';
      },
  }),
];
