import { Vector3, type Object3D } from 'three';
import { beforeEach, expect, test } from 'vitest';
import type { Entity } from '../../src/ecs/index.ts';
import { Gait, Head, Walker } from '../../src/game/core/character.ts';
import { Model, Pose } from '../../src/game/core/presentation.ts';
import { fromAngles } from '../../src/space/math/quaternion.ts';
import { TICK } from '../../src/space/math/time.ts';
import { ZERO, addScaled, heading, scale } from '../../src/space/math/vector.ts';
import { place, positionOf } from '../../src/space/placement.ts';
import { boneOf, extentOf, pointOn } from './measure.ts';
import { ViewHarness, artWith } from './view-harness.ts';

const BALL_OF_FOOT = new Vector3(0, -0.09, -0.14);

const art = artWith();
let stage: ViewHarness;
let guard: Entity;
const figure = (): Object3D => stage.entities.group.children[0];
const headHeight = (): number => pointOn(figure(), 'head').y;

function hold(stance: string, ticks: number): void {
  stage.play(ticks, () => stage.world.set(guard, Pose.stance, stance));
}

beforeEach(() => {
  stage = new ViewHarness(art);
  guard = stage.put('guard');
  stage.world.add(guard, Pose);
  stage.play();
});

test.each([
  { stance: 'calm', speed: 1.3, stride: 0.75, way: 0 },
  { stance: 'calm', speed: 1.3, stride: 0.55, way: 0 },
  { stance: 'searching', speed: 0.8, stride: 0.75, way: 0 },
  { stance: 'fighting', speed: 3.7, stride: 0.75, way: 0 },
  { stance: 'fighting', speed: 3.7, stride: 1.1, way: 0 },
  { stance: 'fighting', speed: 1, stride: 0.6, way: 180 },
  { stance: 'fighting', speed: 1, stride: 0.5, way: 90 },
])('a foot on the ground does not slide: %j', ({ stance, speed, stride, way }) => {
  const { world } = stage;
  const velocity = scale(heading(30 + way, 0), speed);
  world.add(guard, Walker, { stride });
  world.set(guard, Pose.stance, stance);
  const step = (): void => {
    place(world, guard, addScaled(positionOf(world, guard), velocity, TICK), fromAngles(30));
    world.add(guard, Gait, { ...velocity, travelled: world.get(guard, Gait.travelled) + speed * TICK });
  };
  stage.play(90, step);
  const path = Array.from({ length: 120 }, () => {
    stage.play(1, step);
    return pointOn(figure(), 'footRight', BALL_OF_FOOT);
  });
  const isDown = ({ y }: Vector3): boolean => Math.abs(y) < 0.001;
  const slides = path
    .slice(1)
    .flatMap((at, tick) => (isDown(at) && isDown(path[tick]) ? [at.distanceTo(path[tick])] : []));
  expect(slides.length).toBeGreaterThan(24);
  expect(slides.reduce((sum, each) => sum + each) / (slides.length * speed * TICK)).toBeLessThan(0.05);
});

test('a guard steps to turn on the spot, and then stands still', () => {
  const highestStep = (degreesATick: number): number =>
    Math.max(
      ...Array.from({ length: 60 }, (_, tick) => {
        stage.play(1, () => place(stage.world, guard, ZERO, fromAngles(tick * degreesATick)));
        return pointOn(figure(), 'footRight', BALL_OF_FOOT).y;
      }),
    );
  expect(highestStep(3)).toBeGreaterThan(0.03);
  stage.play(60, () => place(stage.world, guard, ZERO, fromAngles(0)));
  expect(highestStep(0)).toBeCloseTo(0);
});

test('the head turns to where the guard looks, whichever way the body faces', () => {
  place(stage.world, guard, ZERO, fromAngles(170));
  stage.world.add(guard, Head, { yaw: -140 });
  stage.play(60);
  const gaze = pointOn(figure(), 'head', new Vector3(0, 0, -1)).sub(pointOn(figure(), 'head'));
  expect(gaze.dot(new Vector3().copy(heading(-140, 0)))).toBeGreaterThan(0.99);
});

test('a guard falls, lies at its own position, and gets up', () => {
  hold('fallen', 20);
  expect(headHeight()).toBeGreaterThan(1);
  hold('fallen', 60);
  const { min, max } = extentOf(figure());
  expect(min.y).toBeGreaterThan(-0.07);
  expect(max.y).toBeLessThan(0.45);
  expect(Math.max(-min.x, max.x)).toBeLessThan(0.45);
  expect(Math.max(-min.z, max.z)).toBeLessThan(1);
  hold('calm', 20);
  expect(headHeight()).toBeLessThan(0.5);
  hold('calm', 120);
  expect(headHeight()).toBeCloseTo(1.58, 1);
});

test('a carried guard is not drawn, and lies flat as soon as it is put down', () => {
  hold('carried', 1);
  expect([figure().visible, [...stage.entities.casters()].length]).toEqual([false, 0]);
  hold('fallen', 1);
  expect(figure().visible).toBe(true);
  expect(headHeight()).toBeLessThan(0.2);
});

test('the sword is drawn to fight, and is furthest out as the blow lands', () => {
  const shown = (): number[] => ['drawn', 'sheathed'].map((joint) => boneOf(figure(), joint).scale.x);
  expect(shown()).toEqual([0, 1]);
  hold('fighting', 30);
  expect(shown()).toEqual([1, 0]);
  stage.world.add(guard, Pose, { action: 'strike', began: stage.tick });
  const reach = Array.from({ length: 54 }, () => {
    stage.play();
    return -pointOn(figure(), 'drawn', new Vector3(0, 0, -0.78)).z;
  });
  expect(Math.max(...reach)).toBeGreaterThan(1.4);
  expect((reach.indexOf(Math.max(...reach)) + 1) * TICK).toBeCloseTo(0.55, 1);
});

test("a lantern is held where a LanternGuard's light shines from", () => {
  stage.play(1, () => stage.world.set(guard, Model.asset, 'lanternGuard'));
  const flame = pointOn(figure(), 'handLeft', new Vector3(-0.005, -0.07, 0.23));
  expect(flame.distanceTo(new Vector3(-0.18, 1.05, -0.22))).toBeLessThan(0.05);
});
