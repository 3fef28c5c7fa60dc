import { defineProperty, field, type Entity, type Property } from '../../ecs/index.ts';
import { mayUpdate } from '../../rules/budget.ts';
import type { Stage } from '../../rules/stage.ts';
import type { Body } from '../../space/collision/body.ts';
import { Liquid } from '../../space/fields/properties.ts';
import { GRAVITY, TICK } from '../../space/math/time.ts';
import { addScaled, length, scale, vec } from '../../space/math/vector.ts';
import { Motion, Physics, wake } from '../../space/physics/properties.ts';
import type { Space } from '../../space/space.ts';
import { immersionOf, submergedShare } from '../fluids/immersion.ts';

export const Buoyancy = defineProperty({
  name: 'Buoyancy',
  help: 'How a prop or a loose thing behaves in a liquid. One without this property uses the default.',
  fields: {
    density: field.number(
      2.5,
      'Density relative to water. Below 1 the prop floats, with that fraction of it submerged.',
      { min: 0.05, max: 25 },
    ),
  },
});

export const Waterline = defineProperty({
  name: 'Waterline',
  help: 'Marks a prop that lies in a liquid. It wakes when the surface has moved from here.',
  inherited: false,
  fields: { y: field.number(0, 'The height of the surface when the prop last moved.', { unit: 'm' }) },
});

/** The fraction of its speed through the liquid that a fully submerged prop loses in a tick. */
const DRAG = 0.09;
/** Sleeping props look at the liquid round them once in this many ticks. */
export const FLOOD_TICKS = 12;
/** A sleeping prop wakes when the surface has moved by this many metres. */
const WATERLINE_TOLERANCE = 0.02;
/** A current wakes a prop if it is this many m/s faster for each unit of the weight that still rests on the floor. */
const WAKING_CURRENT = { afloat: 0.1, perWeight: 1.5 };
/** Liquid that is all within this many metres of one height lifts nothing. */
const MIN_LIFTING_DEPTH = 0.015;

/** The bodies with a property that may lie in the field's liquid, oldest first. */
export function bodiesInPools({ fields, bodies }: Space, property: Property): Body[] {
  const found = new Set<Body>();
  for (const { owner } of fields.liquids.layer.groups) {
    const bounds = fields.regionOf(owner)?.bounds;
    if (bounds && bounds.max.y - bounds.min.y > MIN_LIFTING_DEPTH)
      for (const body of bodies.having(property).within(bounds)) found.add(body);
  }
  return [...found].toSorted((a, b) => a.serial - b.serial);
}

function isDisturbed({ world, space }: Stage, prop: Entity): boolean {
  const body = space.bodies.of(prop);
  const liquid = body && immersionOf(space, body);
  if (!body || !liquid) return world.has(prop, Waterline);
  const surface = Math.min(liquid.surface, body.bounds.max.y);
  const known = world.has(prop, Waterline) ? world.get(prop, Waterline.y) : body.bounds.min.y;
  if (Math.abs(surface - known) > WATERLINE_TOLERANCE) return true;
  const weight = world.get(prop, Buoyancy.density) / (liquid.density * submergedShare(body, surface)) - 1;
  return length(liquid.current) > WAKING_CURRENT.afloat + WAKING_CURRENT.perWeight * Math.max(0, weight);
}

function wakeFloodedProps(stage: Stage): void {
  const { world, space } = stage;
  const flooded = bodiesInPools(space, Physics).map(({ entity }) => entity);
  for (const prop of new Set([...world.all(Waterline), ...flooded]))
    if (!world.has(prop, Motion) && mayUpdate(stage, prop) && isDisturbed(stage, prop)) wake(world, prop);
}

function floatProp({ world, space }: Stage, body: Body): void {
  const prop = body.entity;
  const liquid = immersionOf(space, body);
  if (!liquid && world.has(prop, Waterline)) world.remove(prop, Waterline);
  if (!liquid) return;
  // Deep water wakes its props itself, when it moves.
  if (!world.has(liquid.liquid, Liquid) || world.has(prop, Waterline))
    world.add(prop, Waterline, { y: Math.min(liquid.surface, body.bounds.max.y) });
  const under = submergedShare(body, liquid.surface);
  const { x, y, z, spinX, spinY, spinZ } = world.read(prop, Motion);
  const kept = 1 - DRAG * under;
  const lift = (GRAVITY * TICK * under * liquid.density) / world.get(prop, Buoyancy.density);
  const velocity = addScaled(scale(vec(x, y, z), kept), liquid.current, DRAG * under);
  world.add(prop, Motion, {
    x: velocity.x,
    y: velocity.y + lift,
    z: velocity.z,
    spinX: spinX * kept,
    spinY: spinY * kept,
    spinZ: spinZ * kept,
  });
}

/** Gives the awake props their lift and their drag, and wakes those that the field's liquid has come to or left. */
export function floatProps(stage: Stage): void {
  const { world, space, tick } = stage;
  if (world.all(Liquid).length + world.all(Waterline).length + space.fields.liquids.layer.size === 0) return;
  if (tick % FLOOD_TICKS === 3) wakeFloodedProps(stage);
  for (const prop of world.all(Motion)) {
    const body = mayUpdate(stage, prop) ? space.bodies.of(prop) : undefined;
    if (body) floatProp(stage, body);
  }
}
