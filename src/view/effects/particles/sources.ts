import type { Art } from '../../../content/art/art.ts';
import type { ParticleLayer } from '../../../content/art/particles.ts';
import type { Entity } from '../../../ecs/index.ts';
import { Emitter } from '../../../game/core/presentation.ts';
import type { ReadonlyGame } from '../../../game/core/readonly-game.ts';
import { appearanceOf } from '../../../rules/appearance/appearance.ts';
import { Dressed } from '../../../rules/appearance/apply-appearances.ts';
import type { Body } from '../../../space/collision/body.ts';
import type { Region } from '../../../space/fields/field.ts';
import { Pooled } from '../../../space/fields/properties.ts';
import { rotate } from '../../../space/math/quaternion.ts';
import { clamp } from '../../../space/math/scalar.ts';
import { add, multiply, raise, scale, vec, type Vec } from '../../../space/math/vector.ts';
import { randomBetween, type VisualRandom } from '../../util/random.ts';
import { randomPointOfRegion, regionAreaOf } from './region-emission.ts';

/** An overlay must suit a body of any size, so a body wider than a metre emits more, up to this many times the rate. */
const MAX_RATE_SCALE = 8;

/** A continuous source of particles. An entity may have two: one for its `Emitter`, and one for its overlays. */
export interface ParticleSource {
  readonly entity: Entity;
  readonly body: Body;
  readonly layers: readonly ParticleLayer[];
  /** Height in metres above the body's centre. */
  readonly up: number;
  /** The body's centre. */
  readonly at: Vec;
  readonly spread: number;
  /** Multiplies the rate of each layer. */
  readonly rateScale: number;
  /** The cells that are the entity's body, if it has any. The particles then come from those. */
  readonly region?: Region;
}

export function readParticleSources(game: ReadonlyGame, art: Pick<Art, 'particles'>): ParticleSource[] {
  const { world, space } = game;
  const layersOf = (recipe: string): readonly ParticleLayer[] => art.particles.get(recipe)?.layers ?? [];
  const emitters = world.all(Emitter).flatMap((entity) => {
    const body = world.get(entity, Emitter.on) ? space.bodies.of(entity) : undefined;
    if (!body) return [];
    const { particles, up, spread } = world.read(entity, Emitter);
    return [{ entity, body, layers: layersOf(particles), up, at: body.middle, spread, rateScale: 1 }];
  });
  const overlays = world.all(Dressed).flatMap((entity) => {
    const layers = appearanceOf(game, entity).particles.flatMap(layersOf);
    const body = layers.length > 0 ? space.bodies.of(entity) : undefined;
    if (!body) return [];
    const { min, max } = body.bounds;
    const rateScale = clamp(Math.sqrt((max.x - min.x) * (max.z - min.z)), 1, MAX_RATE_SCALE);
    return [{ entity, body, layers, up: 0, at: body.middle, spread: 1, rateScale }];
  });
  return [...emitters, ...overlays].flatMap((source) => {
    const region = space.fields.regionOf(source.entity);
    if (region) return { ...source, region, rateScale: regionAreaOf(region) };
    // A cloud that is too thin to have a region shows nothing.
    return world.has(source.entity, Pooled) ? [] : source;
  });
}

/** The centre of every entity that may be a source. This is much cheaper than `readParticleSources`. */
export function particleSourcePositions({ world, space }: ReadonlyGame): Pick<ParticleSource, 'entity' | 'at'>[] {
  return [...world.all(Emitter), ...world.all(Dressed)].flatMap((entity) => {
    const at = space.bodies.of(entity)?.middle;
    return at ? { entity, at } : [];
  });
}

export function emissionCentre({ at, up }: ParticleSource): Vec {
  return raise(at, up);
}

/**
 * A random point on the top or a side of the body, scaled in by `spread`. Particles inside the body would be hidden.
 */
export function randomEmissionPoint(source: ParticleSource, random: VisualRandom): Vec {
  const { body, spread, region, up } = source;
  if (region) return raise(randomPointOfRegion(region, random), up);
  if (!body.hull || spread === 0) return emissionCentre(source);
  const { half, rotation } = body.hull;
  const { x, y, z } = half;
  const [a, b, side] = [randomBetween(random, -0.9, 0.9), randomBetween(random, -0.9, 0.9), random() < 0.5 ? -1 : 1];
  const pick = random() * (x * z + x * y + y * z);
  const unit = pick < x * z ? vec(a, 1, b) : pick < x * z + x * y ? vec(a, b, side) : vec(side, b, a);
  return add(emissionCentre(source), rotate(rotation, scale(multiply(unit, half), spread)));
}
