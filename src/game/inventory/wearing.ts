import type { Stage } from '../../rules/stage.ts';
import { rotate } from '../../space/math/quaternion.ts';
import { add, vec } from '../../space/math/vector.ts';
import { Position, place } from '../../space/placement.ts';
import { Wears } from '../core/possession.ts';

export function placeWornItems({ world, space }: Stage): void {
  const wears = world.links(Wears);
  for (const link of wears.all()) {
    const wearer = space.bodies.of(wears.source(link));
    const item = wears.destination(link);
    if (!wearer) {
      world.remove(item, Position);
      continue;
    }
    const height = (wearer.bounds.max.y - wearer.bounds.min.y) * wears.get(link, Wears.up);
    const offset = vec(wears.get(link, Wears.right), height, wears.get(link, Wears.back));
    place(world, item, add(wearer.origin, rotate(wearer.rotation, offset)), wearer.rotation);
  }
}
