import { Color, type Data3DTexture } from 'three';
import { expandBox, type Box } from '../../../space/math/box.ts';
import { atHeight, vec } from '../../../space/math/vector.ts';
import type { Room } from '../../../space/terrain/room.ts';
import type { Rooms } from '../../../space/terrain/rooms.ts';
import { repeatTexel, smoothTexture } from '../../lighting/volume-texture.ts';
import type { VoxelGrid } from '../../lighting/voxel-grid.ts';

/** Above the top of a sky room, the fog's density halves every this many metres. */
const FOG_HALVES = 4;
/** The weather of a level that has no rooms. */
const DEFAULT_WEATHER = { ambientColour: '#ffffff', fogColour: '#ffffff', fog: 0, rain: 0 };

/** Two 3D textures that give the shaders the weather at each point of a level. */
export interface WeatherVolumes {
  /** RGB is the hue of the ambient light. Alpha is the strength of the rain, if nothing is overhead. */
  readonly hues: Data3DTexture;
  /** RGB is the colour of the fog, and alpha its density. */
  readonly fogs: Data3DTexture;
  dispose(): void;
}

/** Bakes the rooms' weather into textures. Outside all rooms, the weather is that of the largest sky room. */
export function bakeWeatherVolumes(rooms: Rooms, cells: VoxelGrid): WeatherVolumes {
  const outdoors = rooms.all.filter(({ sky }) => sky);
  const street = outdoors.at(-1);
  const beyond = street ?? rooms.all.at(-1) ?? DEFAULT_WEATHER;
  const hues = new Volume(cells, beyond.ambientColour, street?.rain ?? 0);
  const fogs = new Volume(cells, beyond.fogColour, 0);
  const between = ({ min, max }: Box, low: number, high: number): Box => ({
    min: atHeight(min, low),
    max: atHeight(max, high),
  });
  const everywhere = expandBox({ min: cells.corner, max: cells.corner }, Infinity);

  if (rooms.all.some(({ fog }) => fog > 0)) {
    const rise = (room: Room, over: Box): void => {
      const top = room.bounds.max.y;
      fogs.cover(over, room.fogColour, (y) => room.fog * 0.5 ** (Math.max(0, y - top) / FOG_HALVES));
    };
    if (street) rise(street, everywhere);
    for (const room of outdoors.toReversed()) rise(room, between(room.bounds, room.bounds.min.y, Infinity));
    paintRooms(rooms, cells, (room, box) => fogs.cover(box, room.fogColour, () => room.fog));
  }
  if (rooms.all.some(({ ambientColour }) => ambientColour !== beyond.ambientColour))
    paintRooms(rooms, cells, (room, box) => hues.tint(box, room.ambientColour));
  // Rain fills whole columns, because it may fall on through a hole. The highest sky room wins.
  if (outdoors.some(({ rain }) => rain !== street?.rain))
    for (const { bounds, rain } of outdoors.toReversed().toSorted((a, b) => a.bounds.max.y - b.bounds.max.y))
      hues.share(between(bounds, -Infinity, Infinity), () => rain);
  const textures = { hues: hues.finish(), fogs: fogs.finish() };
  return { ...textures, dispose: () => Object.values(textures).forEach((texture) => texture.dispose()) };
}

/**
 * Paints each room first enlarged into its walls, so that texture filtering finds the room's own values there, and then
 * at its own size. Where rooms overlap, the smallest wins.
 */
function paintRooms(rooms: Rooms, cells: VoxelGrid, paint: (room: Room, box: Box) => void): void {
  for (const margin of [cells.size, -cells.size / 2])
    for (const room of rooms.all.toReversed()) paint(room, expandBox(room.bounds, margin));
}

/** Builds a 3D texture with a colour and an alpha in each cell. It stays a single texel until some cell is written. */
class Volume {
  private readonly defaultTexel: Uint8ClampedArray;
  private written: Uint8ClampedArray | undefined;

  constructor(
    private readonly cells: VoxelGrid,
    colour: string,
    alpha: number,
  ) {
    this.defaultTexel = Uint8ClampedArray.of(...bytesOf(colour), alpha * 255);
  }

  cover(box: Box, colour: string, alphaAt: (y: number) => number): void {
    const texels = new Uint32Array(this.bytes.buffer);
    const texel = Uint8ClampedArray.of(...bytesOf(colour), 0);
    const packed = new Uint32Array(texel.buffer);
    this.cells.rowsWithin(box, (first, last, _x, y) => {
      texel[3] = alphaAt(y) * 255;
      texels.fill(packed[0], first, last + 1);
    });
  }

  tint(box: Box, colour: string): void {
    const [red, green, blue] = bytesOf(colour);
    const { bytes } = this;
    this.cells.rowsWithin(box, (first, last) => {
      for (let at = first * 4; at <= last * 4; at += 4) {
        bytes[at] = red;
        bytes[at + 1] = green;
        bytes[at + 2] = blue;
      }
    });
  }

  share(box: Box, alphaAt: (y: number) => number): void {
    const { bytes } = this;
    this.cells.rowsWithin(box, (first, last, _x, y) => {
      const alpha = alphaAt(y) * 255;
      for (let index = first; index <= last; index++) bytes[index * 4 + 3] = alpha;
    });
  }

  finish(): Data3DTexture {
    return smoothTexture(this.written ?? this.defaultTexel, this.written ? this.cells.counts : vec(1, 1, 1));
  }

  private get bytes(): Uint8ClampedArray {
    const { cells, defaultTexel } = this;
    this.written ??= repeatTexel(defaultTexel, cells.total);
    return this.written;
  }
}

const bytesOf = (colour: string): number[] => new Color(colour).toArray().map((alpha) => alpha * 255);
