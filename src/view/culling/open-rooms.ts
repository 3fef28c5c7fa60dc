import { OrthographicCamera } from 'three';
import type { Room, Rooms } from '../../space/rooms.ts';
import { UP, distance, scale, type Vec } from '../../space/vector.ts';
import { Sight } from './sight.ts';

/** Metres. The camera is beyond any level, and sees all of it. */
const AFAR = 1e5;

/** The rooms that a straight line from the sky may get into, if it comes from that direction. Doors are taken to be open. */
function roomsOpenTo(rooms: Rooms, direction: Vec): ReadonlySet<Room> {
  const camera = new OrthographicCamera(-AFAR, AFAR, AFAR, -AFAR);
  camera.position.copy(scale(direction, AFAR));
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const outdoors = rooms.all.filter(({ sky }) => sky);
  return new Sight(rooms, camera, undefined, outdoors).rooms;
}

/** The rooms that rain or moonlight may reach. */
export class OpenRooms {
  private known: { readonly moon: Vec; readonly rooms: ReadonlySet<Room> } | undefined;

  constructor(private readonly level: Rooms) {}

  under(moon: Vec): ReadonlySet<Room> {
    if (!this.known || distance(moon, this.known.moon) > 0)
      this.known = { moon, rooms: new Set([UP, moon].flatMap((direction) => [...roomsOpenTo(this.level, direction)])) };
    return this.known.rooms;
  }
}
