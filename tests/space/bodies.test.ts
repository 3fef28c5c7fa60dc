import { expect, test } from 'vitest';
import { vec } from '../../src/space/math/vector.ts';
import { Physics } from '../../src/space/physics/properties.ts';
import { place } from '../../src/space/placement.ts';
import { play } from '../play.ts';

test('the bodies that have a property are followed as they move, gain it, lose it and are restored', async () => {
  const entities = {
    crate: { is: 'Crate', at: [2, 0, 2] },
    post: { is: 'Object', at: [3, 0, 3], props: { Shape: {} } },
  };
  const { world, space } = await play({ entities });
  const [crate, post] = [world.named('crate'), world.named('post')];
  const corner = { min: vec(1, 0, 1), max: vec(4, 1, 4) };
  const props = () =>
    space.bodies
      .having(Physics)
      .within(corner)
      .map(({ entity }) => entity);
  const before = world.snapshot();
  expect(props()).toEqual([crate]);
  world.add(post, Physics);
  expect(props()).toEqual([crate, post]);
  place(world, crate, vec(-5, 0, -5));
  expect(props()).toEqual([post]);
  world.remove(post, Physics);
  expect(props()).toEqual([]);
  world.restore(before);
  expect(props()).toEqual([crate]);
});
