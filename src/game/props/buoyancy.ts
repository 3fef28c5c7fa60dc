import { defineProperty, field } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import { Liquid } from '../../space/fields/properties.ts';
import { clamp } from '../../space/math/scalar.ts';
import { GRAVITY, TICK } from '../../space/math/time.ts';
import { atHeight } from '../../space/math/vector.ts';
import { Motion } from '../../space/physics/properties.ts';
import { waterSurfaceAt } from '../locomotion/swim.ts';

export const Buoyancy = defineProperty({
  name: 'Buoyancy',
  help: 'How a prop behaves in deep water. A prop without this property uses the default.',
  fields: {
    density: field.number(
      2.5,
      'Density relative to water. Below 1 the prop floats, with that fraction of it submerged.',
      { min: 0.05, max: 25 },
    ),
  },
});

/** The fraction of its speed that a fully submerged prop loses in a tick. */
const DRAG = 0.09;

export function floatProps(stage: Stage): void {
  const { world, space } = stage;
  if (world.all(Liquid).length === 0) return;
  for (const prop of world.all(Motion)) {
    if (!mayUpdate(stage, prop)) continue;
    const body = space.bodies.of(prop);
    const surface = body && waterSurfaceAt(space, atHeight(body.middle, body.bounds.min.y + 0.01));
    if (!body || surface === undefined) continue;
    const { min, max } = body.bounds;
    const under = clamp((surface - min.y) / (max.y - min.y), 0, 1);
    const { x, y, z, spinX, spinY, spinZ } = world.read(prop, Motion);
    const kept = 1 - DRAG * under;
    const lift = (GRAVITY * TICK * under) / world.get(prop, Buoyancy.density);
    world.add(prop, Motion, {
      x: x * kept,
      y: y * kept + lift,
      z: z * kept,
      spinX: spinX * kept,
      spinY: spinY * kept,
      spinZ: spinZ * kept,
    });
  }
}
