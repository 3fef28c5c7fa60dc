// The actions by which people take, pass on and drag things.
import { NOBODY } from '../../ecs/index.ts';
import * as arg from '../../rules/language/args.ts';
import { defineAction, type ActionWord } from '../../rules/language/vocabulary.ts';
import { fromAngles } from '../../space/math/quaternion.ts';
import { turnTowards } from '../../space/math/scalar.ts';
import { TICK, toTicks } from '../../space/math/time.ts';
import { distance, flatten, length, normalise, scale, subtract, yawOf } from '../../space/math/vector.ts';
import { Physics } from '../../space/physics/properties.ts';
import { place, positionOf } from '../../space/placement.ts';
import { COST } from '../../space/work/work-meter.ts';
import { Helpless, Walker } from '../core/character.ts';
import { playAction } from '../core/cues.ts';
import { eyesOf } from '../core/eyes.ts';
import { isCarried } from '../core/possession.ts';
import { prepareMove } from '../locomotion/walker-collision.ts';
import { faceTowards } from './actions.ts';
import { holdLoad, loadOf, setDownLoad } from './loads.ts';
import { Arms, InHand } from './properties.ts';
import { facingOf } from './turning.ts';

/** A dragged body trails this many metres behind, at up to this speed in m/s, and turns at this many degrees a second. */
const DRAG_DISTANCE = 1.15;
const MAX_DRAG_SPEED = 3;
const DRAG_TURN_SPEED = 240;

export const HANDLING_ACTIONS: readonly ActionWord[] = [
  defineAction({
    name: 'take',
    help: 'Plays the animation `action`, and after `seconds` picks up a prop, setting down any other. The walker carries it until the effect `setDown`. It fails if the prop is out of reach, too heavy or already carried.',
    args: {
      what: arg.someone,
      action: arg.withDefault(arg.words, 'stoop'),
      seconds: arg.withDefault(arg.constant(0), 0.45),
    },
    build:
      ({ what, action, seconds }) =>
      (context, { ticks }) => {
        const { stage, self } = context;
        const { world, space } = stage;
        const prop = what(context);
        const body = space.bodies.of(prop);
        const { reach, strength } = world.read(self, Arms);
        if (prop !== NOBODY && loadOf(stage, self) === prop) return 'done';
        if (!body || !world.has(prop, Physics) || world.get(prop, Physics.mass) > strength) return 'failed';
        const eyes = eyesOf(world, self);
        if (isCarried(stage, prop) || distance(eyes, body.middle) > reach || !space.isClear(eyes, body.middle))
          return 'failed';
        if (ticks === 0) playAction(stage, self, action);
        faceTowards(stage, self, body.origin);
        if (ticks < toTicks(seconds)) return 'running';
        setDownLoad(stage, self);
        holdLoad(stage, self, prop);
        return 'done';
      },
  }),
  defineAction({
    name: 'handOver',
    help: "After `seconds`, gives the walker's load to another person within reach, and takes whatever that person held.",
    args: { to: arg.someone, seconds: arg.withDefault(arg.constant(0), 0.3) },
    build:
      ({ to, seconds }) =>
      (context, { ticks }) => {
        const { stage, self } = context;
        const { world, space } = stage;
        const other = to(context);
        const body = space.bodies.of(other);
        const [given, taken] = [loadOf(stage, self), loadOf(stage, other)];
        const canTake = other !== self && world.has(other, Arms) && !world.has(other, Helpless);
        if (!body || !canTake || !world.has(given, InHand)) return 'failed';
        if (distance(positionOf(world, self), body.origin) > world.get(self, Arms.reach)) return 'failed';
        if (ticks === 0) for (const each of [self, other]) playAction(stage, each, 'pass');
        faceTowards(stage, self, body.origin);
        if (ticks < toTicks(seconds)) return 'running';
        holdLoad(stage, other, given);
        if (taken !== NOBODY) holdLoad(stage, self, taken);
        return 'done';
      },
  }),
  defineAction({
    name: 'drag',
    help: 'Pulls a helpless person along behind the walker, for as long as it runs: use it `together` with `goTo`. It fails once the person is out of reach.',
    args: { who: arg.someone },
    build:
      ({ who }) =>
      (context) => {
        const { stage, self } = context;
        const { world, space } = stage;
        const person = who(context);
        const at = space.bodies.of(person)?.origin;
        if (!at || !world.has(person, Walker) || !world.has(person, Helpless)) return 'failed';
        const feet = positionOf(world, self);
        if (distance(feet, at) > world.get(self, Arms.reach)) return 'failed';
        const towards = flatten(subtract(feet, at));
        const speed = Math.min(MAX_DRAG_SPEED, (length(towards) - DRAG_DISTANCE) / TICK);
        if (speed <= 0) return 'running';
        space.budget.charge(COST.stride);
        const { mover, from } = prepareMove(space, person, speed * TICK);
        const moved = mover.move(from, scale(normalise(towards), speed), TICK, true).feet;
        // A fallen figure lies with its head behind it, and is pulled head first.
        const yaw = turnTowards(facingOf(world, person), yawOf(towards) + 180, DRAG_TURN_SPEED * TICK);
        place(world, person, moved, fromAngles(yaw));
        return 'running';
      },
  }),
];
