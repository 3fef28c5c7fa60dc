import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import type { Cause } from '../../rules/cause.ts';
import { announce } from '../../rules/events/channels.ts';
import type { Channel } from '../../rules/rulebook.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import { TICK, toTicks } from '../../space/math/time.ts';
import type { Vec } from '../../space/math/vector.ts';
import { Helpless } from '../core/character.ts';
import { Alert, Attends, Aware, FIGHTING } from './properties.ts';

/** How fast a meter that has not reached level 1 empties, each second. */
const DOUBT_FADES = 0.25;

/** A watcher's alert has risen from one level to another. */
export const ALERTED: Channel<readonly [number, number]> = {};

export function alertLevel(world: ReadonlyWorld, entity: Entity): number {
  return Math.floor(world.get(entity, Alert.meter));
}

export interface Alarm {
  /** What it is about; the watcher himself if he cannot tell. */
  readonly subject: Entity;
  readonly place: Vec;
  /** Added to the meter. */
  readonly amount: number;
  /** The meter rises to at least the first of these, and by this alarm to no more than the second. */
  readonly least: number;
  readonly most: number;
}

export function alarm(
  stage: Stage,
  watcher: Entity,
  { subject, place, amount, least, most }: Alarm,
  cause?: Cause,
): void {
  const { world, tick } = stage;
  const before = world.get(watcher, Alert.meter);
  // What could not have alarmed him this much does not distract him either.
  const outranked = Math.floor(most) < Math.floor(before);
  if (!world.has(watcher, Alert) || world.has(watcher, Helpless)) return;
  const aware = world.links(Aware);
  const attends = world.links(Attends);
  const { x, y, z } = place;
  if (outranked) {
    // But one who has lost his foe from sight follows any strong hint.
    const lost = before === FIGHTING && !aware.get(aware.find(watcher, attends.target(watcher)), Aware.inSight);
    if (lost && most >= FIGHTING - 1) attends.add(watcher, attends.target(watcher) || subject, { x, y, z, when: tick });
    return;
  }
  const meter = Math.min(FIGHTING, Math.max(before, least, Math.min(most, before + amount)));
  attends.add(watcher, subject, { x, y, z, when: tick });
  world.add(watcher, Alert, { meter, stirred: tick });
  const level = Math.floor(meter);
  if (level === Math.floor(before)) return;
  announce({ ...contextOf(stage, watcher, cause), source: subject }, ALERTED, watcher, [Math.floor(before), level]);
  if (level >= FIGHTING - 1) world.set(watcher, Alert.wary, true);
  if (level === FIGHTING) world.set(watcher, Alert.fought, true);
  stage.stimulate(
    { stimulus: stage.rules.types.AlertRose, receiver: watcher, source: subject, intensity: level, via: 'mind' },
    cause,
  );
}

export function drainAlerts(stage: Stage): void {
  const { world, tick, rules } = stage;
  for (const watcher of world.all(Alert)) {
    if (world.get(watcher, Alert.meter) === 0) continue;
    const alert = world.read(watcher, Alert);
    const level = Math.floor(alert.meter);
    const lasts = [
      1,
      alert.curious,
      alert.investigating,
      alert.fought ? alert.afterFight : alert.searching,
      alert.fighting,
    ];
    if (tick - alert.stirred < toTicks(lasts[level])) continue;
    const meter = Math.max(0, level === 0 ? alert.meter - DOUBT_FADES * TICK : level - 1);
    world.set(watcher, Alert.meter, meter);
    if (meter === 0) world.links(Attends).removeFrom(watcher);
    if (level === 0) continue;
    world.add(watcher, Alert, { stirred: tick, fought: alert.fought && level === FIGHTING });
    stage.stimulate({
      stimulus: rules.types.AlertFell,
      receiver: watcher,
      source: watcher,
      intensity: meter,
      via: 'mind',
    });
  }
}
