import { expect, test } from 'vitest';
import { Rooms } from '../../src/space/rooms.ts';
import { UP, normalise, vec } from '../../src/space/vector.ts';
import { OpenRooms } from '../../src/view/culling/open-rooms.ts';
import { room } from './site.ts';

const open = new OpenRooms(
  new Rooms([
    room('yard', [-8, 0, 0], [0, 8, 8], 'yard'),
    room('window', [0, 2, 3], [0.4, 3, 4]),
    room('hall', [0.4, 0, 0], [4, 3, 8]),
    room('door', [4, 0, 3], [4.4, 2, 4]),
    room('closet', [4.4, 0, 0], [8, 3, 8]),
    room('shaft', [-5, -3, 3], [-4, 0, 4]),
    room('cellar', [-8, -6, 0], [0, -3, 8]),
  ]),
);
const under = (moon) => [...open.under(normalise(moon))].map(({ id }) => id).toSorted();

test('rain gets down a shaft, and a low moon gets further into a house than a high one', () => {
  expect(under(UP)).toEqual(['cellar', 'shaft', 'window', 'yard']);
  expect(under(vec(-1, 1, 0))).toEqual(['cellar', 'hall', 'shaft', 'window', 'yard']);
  expect(under(vec(-3, 1, 0))).toEqual(['cellar', 'closet', 'door', 'hall', 'shaft', 'window', 'yard']);
});

test('with no sky, no room is open', () => {
  expect(new OpenRooms(new Rooms([room('hall', [0, 0, 0], [4, 3, 8])])).under(UP).size).toBe(0);
});
