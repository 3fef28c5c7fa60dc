import { Texture, type Mesh } from 'three';
import { expect, test } from 'vitest';
import { vec } from '../../src/space/math/vector.ts';
import { Particles } from '../../src/view/effects/particles/particles.ts';
import { lightingUniforms } from '../../src/view/lighting/uniforms.ts';
import { startGame } from './start-game.ts';

/** The places of the particles over a pool of some litres, after a second. */
async function particlesOver(litres: number, layer: object) {
  const { game, art, act } = await startGame({
    particles: { mist: { layers: [{ sprite: 'glow', life: 5, ...layer }] } },
    types: { Brew: { is: 'Puddle', props: { Emitter: { on: true, particles: 'mist' } } } },
  });
  act(240, [{ do: 'pour', type: 'Brew', litres, at: [5, 0.1, 5] }]);
  const particles = new Particles(game, art, lightingUniforms(), new Texture());
  for (let frame = 0; frame < 10; frame++)
    particles.update(1, 0.1, vec(5, 1, 5), new Set(game.space.terrain.rooms.all));
  const { placeAndSize } = (particles.mesh as Mesh).geometry.attributes;
  const places = Array.from({ length: particles.count }, (_, at) =>
    vec(placeAndSize.getX(at), placeAndSize.getY(at), placeAndSize.getZ(at)),
  );
  return { places, area: game.space.fields.liquids.layer.size / 16, liquids: game.space.fields.liquids };
}

test.each([{ rate: 8 }, { standing: 8 }])('particles of %o cover a pool in proportion to its area', async (layer) => {
  for (const litres of [10, 50]) {
    const { places, area, liquids } = await particlesOver(litres, layer);
    expect(places.length / area).toBeGreaterThan(6);
    expect(places.length / area).toBeLessThan(10);
    const columns = places.map(({ x, z }) => [Math.floor(x * 4), Math.floor(z * 4)]);
    expect(columns.filter(([x, z]) => liquids.layer.cellsAt(x, z).length === 0)).toEqual([]);
    expect(Math.max(...places.map(({ x }) => x)) - Math.min(...places.map(({ x }) => x))).toBeGreaterThan(
      Math.sqrt(area) * 0.7,
    );
  }
});
