import { Box3, Texture } from 'three';
import { expect, test } from 'vitest';
import { TICK } from '../../src/space/math/time.ts';
import { vec } from '../../src/space/math/vector.ts';
import { Particles } from '../../src/view/effects/particles/particles.ts';
import { Blueprints } from '../../src/view/entities/blueprints.ts';
import { EntityViews } from '../../src/view/entities/entity-views.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { watch } from '../view/watch.ts';

/** The parts of a view that need no GPU, with every tick kept to go back to. */
async function film(entities) {
  const { game, art, act } = await watch({ entities });
  const materials = new MaterialLibrary(art);
  const things = new EntityViews(game, new Blueprints(art, materials), materials);
  const particles = new Particles(game, art, materials.lighting, new Texture());
  const moments = [game.moment()];
  const frame = (ticks) => {
    things.afterTick();
    particles.afterTick();
    things.update(1, ticks * TICK);
    particles.update(1, ticks * TICK, vec(0, 1.6, 6), new Set(game.space.terrain.rooms.all));
  };
  const play = (ticks, ...effects) =>
    act(ticks, effects, () => {
      moments[game.tick] = game.moment();
      frame(1);
    });
  const rewindTo = (tick) => {
    while (game.tick > tick) {
      game.goTo(moments[Math.max(tick, game.tick - 3)]);
      frame(3);
    }
  };
  const thingOf = (name) => [...things.casters()].find(({ entity }) => entity === game.world.named(name));
  return { things, particles, play, rewindTo, thingOf };
}

test('a rewind lifts what fell with the same meshes, and spares the shadows of what stood still', async () => {
  const { things, play, rewindTo, thingOf } = await film({
    falling: { is: 'Crate', at: [0, 3, 0] },
    door: { is: 'Door', at: [4, 0, 0] },
  });
  play(10);
  const height = thingOf('falling').object.position.y;
  play(30);
  const [meshes, { version }] = [things.group.children.map(({ id }) => id), thingOf('door')];
  expect(thingOf('falling').object.position.y).toBeLessThan(height - 1);
  rewindTo(10);
  expect(thingOf('falling').object.position.y).toBe(height);
  expect(things.group.children.map(({ id }) => id)).toEqual(meshes);
  expect(thingOf('door').version).toBe(version);
});

test('a burst that has died away flies back to where it came from', async () => {
  const { particles, play, rewindTo } = await film({ it: { is: 'Crate', at: [0, 0, 0] } });
  const spread = () => {
    const places = particles.mesh.geometry.getAttribute('placeAndSize');
    return Math.max(...Array.from({ length: particles.count }, (_, index) => Math.abs(places.getX(index))));
  };
  play(5);
  play(200, { do: 'emit', target: 'it', particles: 'blood' });
  expect(particles.count).toBe(0);
  rewindTo(16);
  const wide = spread();
  expect(particles.count).toBe(25);
  rewindTo(8);
  expect(spread()).toBeLessThan(wide / 2);
  rewindTo(5);
  expect(particles.count).toBe(0);
});

test('one who was felled is lifted back to his feet by degrees', async () => {
  const { play, rewindTo, thingOf } = await film({ guard: { is: 'Guard', at: [0, 0, 0] } });
  const height = () => new Box3().setFromObject(thingOf('guard').object, true).max.y;
  play(60);
  const standing = height();
  play(150, { do: 'damage', target: 'guard', amount: 1000 });
  expect(height()).toBeLessThan(standing / 2);
  rewindTo(60);
  expect(height()).toBeLessThan(standing / 2);
  rewindTo(5);
  expect(height()).toBeCloseTo(standing, 1);
});
