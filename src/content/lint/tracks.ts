import type { Entity } from '../../ecs/index.ts';
import { Afloat, Door, Lift, Mover, Spin, Track } from '../../game/movers/properties.ts';
import { Controls } from '../../rules/traps/properties.ts';
import { add, atHeight, subtract, type Vec } from '../../space/math/vector.ts';
import { Position, positionOf } from '../../space/placement.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';

/** Whether something in the level sets a mover going, and a track is the only way that it could move. */
function needsTrack(analysis: LevelAnalysis, mover: Entity): boolean {
  const { world } = analysis;
  if ([Door, Lift, Spin].some((property) => world.has(mover, property))) return false;
  return (
    world.get(mover, Mover.on) || world.links(Controls).to(mover).length > 0 || analysis.isTarget(mover, 'stimulate')
  );
}

/** The first fault on a mover's track, with the stop at which the faulty leg begins. */
function faultOnTrack(analysis: LevelAnalysis, mover: Entity): readonly [Entity, string] | undefined {
  const { world, space } = analysis;
  const [start, body] = [positionOf(world, mover), space.bodies.of(mover)];
  // The middle of the body is traced, since a platform may skim the floor. A boat is traced by its top.
  const floats = world.has(mover, Afloat);
  const offset = subtract(body && floats ? atHeight(body.middle, body.bounds.max.y) : (body?.middle ?? start), start);
  const placeAt = (stop: Entity): Vec =>
    add(floats ? atHeight(positionOf(world, stop), start.y) : positionOf(world, stop), offset);
  const stops = new Set([mover]);
  for (const from of stops) {
    const to = world.links(Track).target(from);
    if (!to || [from, to].some((stop) => analysis.isTarget(stop, 'move'))) return undefined;
    const leg = `The track of ${analysis.nameOf(mover)}`;
    if (!analysis.entities.has(to) || !world.has(to, Position) || analysis.containerOf(to))
      return [from, `${leg} leads nowhere from ${analysis.nameOf(from)}. Link it to a Waypoint that has an "at".`];
    const hit = space.ray(placeAt(from), placeAt(to));
    // A secret panel may begin or end inside a wall, so only a leg between two open places is judged.
    if (hit && hit.fraction > 0 && space.ray(placeAt(to), placeAt(from))?.fraction !== 0) {
      const obstacle = hit.solid ? `the solid "${hit.solid.id}"` : 'solid rock';
      return [
        from,
        `${leg} runs through ${obstacle} between ${analysis.nameOf(from)} and ${analysis.nameOf(to)}. Add a waypoint that leads round it, or clear the way.`,
      ];
    }
    stops.add(to);
  }
  return undefined;
}

/** Warns of a track that leads nowhere or through rock, and of a mover that is started but has none. */
export function brokenTracks(analysis: LevelAnalysis): LintWarning[] {
  const { world } = analysis;
  const isRelaid = analysis.clauses.some(({ keys }) => keys.flavor === Track.name);
  const warnings = new Map<Entity, string>();
  for (const mover of isRelaid ? [] : analysis.entities.keys()) {
    if (!world.has(mover, Mover) || !world.has(mover, Position)) continue;
    const fault = faultOnTrack(analysis, mover);
    if (fault) warnings.set(...fault);
    if (!world.links(Track).firstFrom(mover) && needsTrack(analysis, mover))
      warnings.set(
        mover,
        `${analysis.nameOf(mover)} is turned on, but has nowhere to go. Give it a Track link to a Waypoint.`,
      );
  }
  return analysis.warnEachEntity((entity) => warnings.get(entity));
}
