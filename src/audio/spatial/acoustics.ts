import { HARD_ABSORPTION, type MaterialSpec } from '../../content/art/materials.ts';
import { sizeOf } from '../../space/math/box.ts';
import { perimeterOf, polygonArea } from '../../space/math/polygon.ts';
import { clamp } from '../../space/math/scalar.ts';
import type { Room } from '../../space/terrain/room.ts';
import type { Acoustics } from '../playback/audio-output.ts';

export type MaterialAbsorptions = ReadonlyMap<string, Pick<MaterialSpec, 'absorption'>>;

/** The constant of Sabine's formula for reverberation time, in seconds a metre. */
const SABINE = 0.161;
const OPEN_AIR: Acoustics = { decay: 0.7, wet: 0.08 };

export function acousticsOf(room: Room, materials: MaterialAbsorptions): Acoustics {
  if (room.sky) return OPEN_AIR;
  const share = (material: string): number => materials.get(material)?.absorption ?? HARD_ABSORPTION;
  const [floor, walls] = [polygonArea(room.outline), sizeOf(room.bounds).y * perimeterOf(room.outline)];
  const absorbing = floor * (share(room.floor) + share(room.ceiling)) + walls * share(room.walls);
  const decay = clamp((SABINE * room.volume) / absorbing, 0.3, 3);
  const hardness = Math.min(1, (HARD_ABSORPTION * (2 * floor + walls)) / absorbing);
  return { decay, wet: (0.22 + 0.1 * decay) * Math.sqrt(hardness) };
}
