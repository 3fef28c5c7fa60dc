import { NOBODY, type Entity } from '../../ecs/index.ts';
import { clamp } from '../../space/maths.ts';
import type { Hit } from '../../space/space.ts';
import type { Game } from '../game.ts';
import { playSound } from '../presence/cues.ts';
import { Underfoot, Walker } from './properties.ts';

/** @param speed How fast he walks, or hit the ground, in m/s. */
export function footfall(game: Game, walker: Entity, ground: Hit, speed: number): void {
  const { world, space, level } = game;
  const material = ground.entity === NOBODY ? space.materialAt(ground) : world.get(ground.entity, Underfoot.material);
  const surface = level.surfaces.get(material || (space.roomOf(walker)?.floor ?? ''));
  if (surface)
    playSound(game, surface.footstep, walker, clamp(speed / world.get(walker, Walker.run), 0.15, 1), ground.point);
}
