import { sizeOf } from '../space/box.ts';
import { clamp } from '../space/maths.ts';
import type { Room } from '../space/rooms.ts';
import type { Acoustics } from './output.ts';

/** Seconds a metre, in Sabine's formula. */
const SABINE = 0.161;
/** The share of sound that a surface swallows: stone, with some furniture and doorways. */
const ABSORPTION = 0.13;
const OPEN_AIR: Acoustics = { decay: 0.7, wet: 0.08 };

export function acousticsOf(room: Room): Acoustics {
  if (room.sky) return OPEN_AIR;
  const { x, y, z } = sizeOf(room.box);
  const surface = 2 * (x * y + y * z + z * x);
  const decay = clamp((SABINE * x * y * z) / (ABSORPTION * surface), 0.3, 3);
  return { decay, wet: 0.22 + 0.1 * decay };
}
