// What moves or sounds in and round buildings: walkers, props, noise and guards.
import { describe, expect, test } from 'vitest';
import { SoundField } from '../../src/game/noise/sound-field.ts';
import { CharacterController } from '../../src/space/collision/character-controller.ts';
import { polygonContains } from '../../src/space/math/polygon.ts';
import { distance, heading, raise, scale, vec } from '../../src/space/math/vector.ts';
import { envelopeOf } from '../../src/space/terrain/buildings.ts';
import { play, start, until } from '../play.ts';

const FIELD = { min: [-14, 0, -14], max: [14, 20, 14], style: 'opening', sky: true };
const DOOR = { min: [-0.6, 0, 2.5], max: [0.6, 2.2, 5], style: 'opening' };
const SIZE = { radius: 0.3, height: 1.8, step: 0.35 };
const ROUND = { centre: [0, 0], radius: 4, sides: 14, y: [0, 4] };
const BOX = { min: [-4, 0, -3], max: [4, 4, 3] };
const ELL = { outline: JSON.parse('[[-3,-7],[1,-7],[1,-3],[6,-3],[6,3],[-3,3]]'), y: [0, 4] };
/** The ceilings come down below head height at the walls. */
const HOUSES = {
  'a tapering tower': { ...ROUND, ceilingShape: 'dome', ceilingRise: 3, roof: 'cone', exterior: { taper: 0.5 } },
  'a turned barn': { ...BOX, yaw: 17, ceilingShape: 'gable', ceilingRise: 3.5, roof: 'gable' },
  'a vault': { ...BOX, ceilingShape: 'barrel', ceilingRise: 3, roof: 'flat', exterior: { parapet: 'battlements' } },
  'a house with a wing': { ...ELL, ceilingShape: 'hip', ceilingRise: 2.5, roof: 'hip' },
};
const BEARINGS = Array.from({ length: 12 }, (_, step) => 30 * step + 7);

describe.each(Object.entries(HOUSES))('%s', (_, keys) => {
  const house = { ...keys, style: 'opening' };
  const sealed = { field: FIELD, house };
  const far = { start: start([13, 0, 13]) };

  test('holds a walker in, keeps one out, and never squeezes one under its ceiling', async () => {
    const { space } = await play({ rooms: sealed, entities: far });
    const run = (from, bearing) => {
      let feet = from;
      for (let tick = 0; tick < 90; tick++)
        ({ feet } = new CharacterController(space, SIZE, feet, 1, () => true).move(
          feet,
          scale(heading(bearing), 7),
          1 / 60,
          true,
        ));
      expect(Math.abs(feet.y)).toBeLessThan(0.001);
      expect(space.isClear(raise(feet, 0.1), raise(feet, SIZE.height - 0.01))).toBe(true);
      return space.terrain.rooms.at(raise(feet, 1))?.id;
    };
    for (const bearing of BEARINGS) {
      expect(run(vec(0, 0, 0), bearing)).toBe('house');
      expect(run(scale(heading(bearing), -10), bearing)).toBe('field');
    }
  });

  test('stops props that are thrown at its ceiling, its walls and its roof', async () => {
    const thrown = (from, { x, y, z }) => ({
      is: 'Crate',
      scale: 0.3,
      at: [from.x, from.y, from.z],
      props: { Motion: { x, y, z } },
    });
    const entities = Object.fromEntries(
      BEARINGS.filter((_each, index) => index % 3 === 0).flatMap((bearing) => [
        [`inside${bearing}`, thrown(raise(heading(bearing), 1), scale(heading(bearing, 40), 22))],
        [`outside${bearing}`, thrown(raise(scale(heading(bearing), -10), 1.5), scale(heading(bearing, 5), 22))],
        [`above${bearing}`, thrown(raise(scale(heading(bearing), 1.5), 14), vec(0, -20, 0))],
      ]),
    );
    const { space, world } = await play({ rooms: sealed, entities: { ...far, ...entities } }, [{ wait: 2 }]);
    const { outline } = envelopeOf(space.terrain.rooms.all[0]);
    const bodies = Object.keys(entities).map((id) => [id, space.bodies.of(world.named(id)).middle]);
    for (const [id, middle] of bodies) {
      expect(space.terrain.rooms.at(middle)?.id, id).toBe(id.startsWith('inside') ? 'house' : 'field');
      expect(space.terrain.hasSolidOn(middle, raise(middle, 0.01)), id).toBe(false);
      if (id.startsWith('outside')) expect(polygonContains(outline, middle), id).toBe(false);
    }
  });

  test('lets noise out by its door alone, and the noise goes round it', async () => {
    const [inside, front, back] = [vec(0, 1.5, 0), vec(0, 1.5, 9), vec(0.2, 1.5, -9)];
    const shut = await play({ rooms: sealed, entities: far });
    expect(new SoundField(shut.space, inside, 100).to(front, 'end')).toBeUndefined();
    const { space } = await play({ rooms: { ...sealed, door: DOOR }, entities: far });
    const [fromInside, fromFront] = [inside, front].map((at) => new SoundField(space, at, 100));
    expect(fromInside.to(front, 'end').metres).toBeCloseTo(9, 0);
    expect(fromInside.to(back, 'end').metres).toBeGreaterThan(17);
    const { metres, points } = fromFront.to(back, 'end');
    expect(metres).toBeGreaterThan(distance(front, back) + 0.5);
    expect(metres).toBeLessThan(1.45 * distance(front, back));
    expect(points.length).toBeGreaterThan(2);
  });

  test('is walked round by a guard, who goes in at the door', async () => {
    const guard = { is: 'Guard', at: [0, 0, -9], without: ['Watch'], links: { Patrol: ['goal'] } };
    const entities = { ...far, guard, goal: { is: 'Waypoint', at: [-0.5, 0, -0.5] } };
    await play({ rooms: { ...sealed, door: DOOR }, entities }, [until(['<', ['distance', 'guard', 'goal'], 1.2], 24)]);
  });
});
