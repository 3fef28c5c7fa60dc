import { Texture } from 'three';
import { expect, test } from 'vitest';
import { vec } from '../../src/space/math/vector.ts';
import { WaterSurfaces } from '../../src/view/effects/water/water-surfaces.ts';
import { NOT_UNDERWATER, lightingUniforms } from '../../src/view/lighting/uniforms.ts';
import { play } from '../play.ts';
import { art } from './stock-art.ts';

test('deep water is drawn as its top, and is murky only for an eye in it', async () => {
  const game = await play({ entities: { pool: { is: 'DeepWater', at: [2, 0, 3], scale: [4, 2, 6] } } });
  const lighting = lightingUniforms();
  const pools = new WaterSurfaces(game, art, lighting, new Texture());
  const surfaceOver = (x: number, y: number): number => {
    pools.update(vec(x, y, 3), undefined, false);
    return lighting.murk.value.w;
  };
  expect([surfaceOver(2, 1.9), surfaceOver(2, 2.1), surfaceOver(5, 1)]).toEqual([2, NOT_UNDERWATER, NOT_UNDERWATER]);
  const [sheet] = pools.group.children;
  expect([sheet.visible, sheet.position.toArray(), sheet.scale.toArray()]).toEqual([true, [2, 2, 3], [4, 2, 6]]);
  game.world.destroy(game.instances(game.rules.types.Object)[0]);
  expect([surfaceOver(2, 1.9), sheet.visible]).toEqual([NOT_UNDERWATER, false]);
});
