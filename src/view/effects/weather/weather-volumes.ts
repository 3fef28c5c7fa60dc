import { Color, type Data3DTexture } from 'three';
import { withHeights } from '../../../space/math/prism.ts';
import { expandBox } from '../../../space/math/box.ts';
import { vec } from '../../../space/math/vector.ts';
import type { Room } from '../../../space/terrain/room.ts';
import type { Rooms } from '../../../space/terrain/rooms.ts';
import { repeatTexel, smoothTexture } from '../../lighting/volume-texture.ts';
import { regionOf, regionsOf, type ConvexRegion, type VoxelGrid } from '../../lighting/voxel-grid.ts';

/** Above the top of a sky room, the fog's density halves every this many metres. */
const FOG_HALVES = 4;
/** The usual thickness of a wall, in metres. */
const WALL = 0.4;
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

/** The cells whose centres lie within `margin` metres of a region. */
interface Area {
  readonly region: ConvexRegion;
  readonly margin: number;
}

/** Bakes the rooms' weather into textures. Outside all rooms, the weather is that of the largest sky room. */
export function bakeWeatherVolumes(rooms: Rooms, cells: VoxelGrid): WeatherVolumes {
  const outdoors = rooms.all.filter(({ sky }) => sky);
  const street = outdoors.at(-1);
  const beyond = street ?? rooms.all.at(-1) ?? DEFAULT_WEATHER;
  const hues = new Volume(cells, beyond.ambientColour, street?.rain ?? 0);
  const fogs = new Volume(cells, beyond.fogColour, 0);
  const everywhere = { bounds: expandBox({ min: cells.corner, max: cells.corner }, Infinity), planes: [] };
  const columnsOver = (room: Room, bottom: number): Area[] =>
    room.parts.map((part) => ({ region: regionOf(withHeights(part, bottom, Infinity)), margin: cells.size / 2 }));

  if (rooms.all.some(({ fog }) => fog > 0)) {
    const rise = (room: Room, over: Area): void => {
      const top = room.bounds.max.y;
      fogs.cover(over, room.fogColour, (y) => room.fog * 0.5 ** (Math.max(0, y - top) / FOG_HALVES));
    };
    if (street) rise(street, { region: everywhere, margin: 0 });
    for (const room of outdoors.toReversed()) for (const area of columnsOver(room, room.bounds.min.y)) rise(room, area);
    paintRooms(rooms, cells, (room, area) => fogs.cover(area, room.fogColour, () => room.fog));
    // Where cells are thicker than walls, filtering would draw the fog indoors. A thinning outside shows far less.
    const margin = cells.size - WALL;
    for (const room of margin > 0 ? rooms.all.filter(({ sky }) => !sky).toReversed() : [])
      for (const region of regionsOf(room)) fogs.cover({ region, margin }, room.fogColour, () => room.fog);
  }
  if (rooms.all.some(({ ambientColour }) => ambientColour !== beyond.ambientColour))
    paintRooms(rooms, cells, (room, area) => hues.tint(area, room.ambientColour));
  // Rain fills whole columns, because it may fall on through a hole. The highest sky room wins.
  if (outdoors.some(({ rain }) => rain !== street?.rain))
    for (const room of outdoors.toReversed().toSorted((a, b) => a.bounds.max.y - b.bounds.max.y))
      for (const area of columnsOver(room, -Infinity)) hues.share(area, () => room.rain);
  const textures = { hues: hues.finish(), fogs: fogs.finish() };
  return { ...textures, dispose: () => Object.values(textures).forEach((texture) => texture.dispose()) };
}

/**
 * Paints each room first enlarged into its walls, so that texture filtering finds the room's own values there, and then
 * at its own size. Where rooms overlap, the smallest wins.
 */
function paintRooms(rooms: Rooms, cells: VoxelGrid, paint: (room: Room, area: Area) => void): void {
  for (const margin of [1.5 * cells.size, 0])
    for (const room of rooms.all.toReversed()) for (const region of regionsOf(room)) paint(room, { region, margin });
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

  cover({ region, margin }: Area, colour: string, alphaAt: (y: number) => number): void {
    const texels = new Uint32Array(this.bytes.buffer);
    const texel = Uint8ClampedArray.of(...bytesOf(colour), 0);
    const packed = new Uint32Array(texel.buffer);
    this.cells.rowsInRegion(region, margin, (first, last, _x, y) => {
      texel[3] = alphaAt(y) * 255;
      texels.fill(packed[0], first, last + 1);
    });
  }

  tint({ region, margin }: Area, colour: string): void {
    const [red, green, blue] = bytesOf(colour);
    const { bytes } = this;
    this.cells.rowsInRegion(region, margin, (first, last) => {
      for (let at = first * 4; at <= last * 4; at += 4) {
        bytes[at] = red;
        bytes[at + 1] = green;
        bytes[at + 2] = blue;
      }
    });
  }

  share({ region, margin }: Area, alphaAt: (y: number) => number): void {
    const { bytes } = this;
    this.cells.rowsInRegion(region, margin, (first, last, _x, y) => {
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
