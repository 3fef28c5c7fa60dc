import { Box3, Texture } from 'three';
import { expect, test } from 'vitest';
import { TICK } from '../../src/space/math/time.ts';
import { vec } from '../../src/space/math/vector.ts';
import { Particles } from '../../src/view/effects/particles/particles.ts';
import { EntityViews } from '../../src/view/entities/entity-views.ts';
import { ModelCache } from '../../src/view/entities/model-cache.ts';
import { MaterialLibrary } from '../../src/view/materials/library.ts';
import { startGame } from '../view/start-game.ts';

/** The parts of a view that need no GPU, with a moment kept for each tick so that it can be rewound. */
async function rewindableView(entities) {
  const { game, art, act } = await startGame({ entities });
  const materials = new MaterialLibrary(art);
  const views = new EntityViews(game, new ModelCache(art, materials), materials);
  const particles = new Particles(game, art, materials.lighting, new Texture());
  const moments = [game.moment()];
  const frame = (ticks) => {
    views.afterTick();
    particles.afterTick();
    views.update(1, ticks * TICK);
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
  const viewOf = (name) => [...views.casters()].find(({ entity }) => entity === game.world.named(name));
  return { views, particles, play, rewindTo, viewOf };
}

test('a rewind raises what fell without new meshes, and does not redraw the shadows of what stood still', async () => {
  const { views, play, rewindTo, viewOf } = await rewindableView({
    falling: { is: 'Crate', at: [0, 3, 0] },
    door: { is: 'Door', at: [4, 0, 0] },
  });
  play(10);
  const height = viewOf('falling').object.position.y;
  play(30);
  const [meshes, { version }] = [views.group.children.map(({ id }) => id), viewOf('door')];
  expect(viewOf('falling').object.position.y).toBeLessThan(height - 1);
  rewindTo(10);
  expect(viewOf('falling').object.position.y).toBe(height);
  expect(views.group.children.map(({ id }) => id)).toEqual(meshes);
  expect(viewOf('door').version).toBe(version);
});

test('a burst that has died away flies back to where it came from', async () => {
  const { particles, play, rewindTo } = await rewindableView({ it: { is: 'Crate', at: [0, 0, 0] } });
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

test('a character that was killed gets back on its feet gradually in a rewind', async () => {
  const { play, rewindTo, viewOf } = await rewindableView({ guard: { is: 'Guard', at: [0, 0, 0] } });
  const height = () => new Box3().setFromObject(viewOf('guard').object, true).max.y;
  play(60);
  const standing = height();
  play(150, { do: 'damage', target: 'guard', amount: 1000 });
  expect(height()).toBeLessThan(standing / 2);
  rewindTo(60);
  expect(height()).toBeLessThan(standing / 2);
  rewindTo(5);
  expect(height()).toBeCloseTo(standing, 1);
});
