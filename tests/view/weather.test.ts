import { expect, test } from 'vitest';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { vec } from '../../src/space/math/vector.ts';
import { Rooms } from '../../src/space/terrain/rooms.ts';
import { bakeWeatherVolumes } from '../../src/view/effects/weather/weather-volumes.ts';
import { VoxelGrid } from '../../src/view/lighting/voxel-grid.ts';
import { HALL, filesOf, problemsIn } from '../play.ts';
import { room } from './stock-art.ts';

const cells = new VoxelGrid({ min: vec(-4, -4, -4), max: vec(24, 16, 14) }, 0.35, 1e6);

function texel({ image }, x, y, z) {
  let found;
  cells.within(
    { min: vec(x, y, z), max: vec(x, y, z) },
    (at) => (found = Array.from(image.data.slice(at * 4, at * 4 + 4))),
  );
  return found;
}

test("a room takes its style's weather, unless it has its own", async () => {
  const styles = { quay: { floor: 'cobbles', walls: 'stone', ceiling: 'stone', sky: true, fog: 0.3, rain: 0.6 } };
  const rooms = { hall: { ...HALL.hall, style: 'quay', rain: 0, fogColour: '#00ff00' } };
  const { value } = await loadLevel(filesOf({ 'a.json': { format: 1, styles, rooms } }), 'a.json');
  expect(value.terrain.rooms.all[0]).toMatchObject({ fog: 0.3, rain: 0, fogColour: '#00ff00' });
  expect(await problemsIn({ format: 1, rooms: { hall: { ...HALL.hall, fogColour: 'green' } } })).toContainEqual(
    expect.stringContaining('"#rrggbb"'),
  );
});

test('fog keeps to its room and thins above the sky, and rain fills the column under a sky', () => {
  const street = { ...room('street', [0, 0, 0], [10, 4, 10], 'street'), fog: 1, fogColour: '#ff0000', rain: 1 };
  const shop = { ...room('shop', [10.4, 0, 0], [14, 3, 10]), ambientColour: '#00ff00' };
  const yard = room('yard', [14.4, 0, 0], [20, 4, 10], 'yard');
  const { fogs, hues } = bakeWeatherVolumes(new Rooms([street, shop, yard]), cells);
  expect(texel(fogs, 9.9, 1, 5)).toEqual([255, 0, 0, 255]);
  expect(texel(fogs, 10.6, 1, 5)[3]).toBe(0);
  expect(texel(fogs, 5, 8, 5)[3] / 255).toBeCloseTo(0.5, 1);
  expect(texel(hues, 12, 1, 5).slice(0, 3)).toEqual([0, 255, 0]);
  expect([texel(hues, 5, -3, 5)[3], texel(hues, 5, 12, 5)[3], texel(hues, 17, 1, 5)[3]]).toEqual([255, 255, 0]);
});

test('a level with no weather bakes none', () => {
  const { fogs, hues } = bakeWeatherVolumes(new Rooms([room('hall', [0, 0, 0], [5, 3, 5])]), cells);
  expect([fogs.image.data.length, hues.image.data.length, fogs.image.data[3]]).toEqual([4, 4, 0]);
});
