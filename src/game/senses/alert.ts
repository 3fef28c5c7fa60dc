import type { Entity, ReadonlyWorld } from '../../ecs/index.ts';
import type { Cause } from '../../rules/cause.ts';
import { dispatchTriggers } from '../../rules/events/channels.ts';
import type { EventChannel } from '../../rules/rulebook.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import { TICK, toTicks } from '../../space/math/time.ts';
import type { Vec } from '../../space/math/vector.ts';
import { Helpless } from '../core/character.ts';
import { Alert, Attends, Aware, FIGHTING } from './properties.ts';

/** How much a meter below level 1 drains each second. */
const SUSPICION_DECAY = 0.25;

/** A watcher's alert has risen. The detail is the old level and the new one. */
export const ALERTED: EventChannel<readonly [number, number]> = {};

export function alertLevel(world: ReadonlyWorld, entity: Entity): number {
  return Math.floor(world.get(entity, Alert.meter));
}

/** Something that a watcher has seen or heard, and how much it raises the alert. */
export interface Alarm {
  /** The entity that caused the alarm, or the watcher itself if the cause is unknown. */
  readonly subject: Entity;
  readonly place: Vec;
  /** Added to the meter. */
  readonly amount: number;
  /** The meter rises to at least `least`, and this alarm takes it no higher than `most`. */
  readonly least: number;
  readonly most: number;
}

/** Raises a watcher's alert meter, and turns its attention to the place of the alarm. */
export function raiseAlert(
  stage: Stage,
  watcher: Entity,
  { subject, place, amount, least, most }: Alarm,
  cause?: Cause,
): void {
  const { world, tick, rules } = stage;
  const before = world.get(watcher, Alert.meter);
  // An alarm that could not have caused the current level does not distract the watcher either.
  const outranked = Math.floor(most) < Math.floor(before);
  if (!world.has(watcher, Alert) || world.has(watcher, Helpless) || world.is(watcher, rules.types.Dead)) return;
  const aware = world.links(Aware);
  const attends = world.links(Attends);
  const { x, y, z } = place;
  if (outranked) {
    // The exception is a fighting watcher that has lost sight of its foe, which follows any strong hint.
    const lost = before === FIGHTING && !aware.get(aware.find(watcher, attends.target(watcher)), Aware.inSight);
    if (lost && most >= FIGHTING - 1) attends.add(watcher, attends.target(watcher) || subject, { x, y, z, when: tick });
    return;
  }
  const meter = Math.min(FIGHTING, Math.max(before, least, Math.min(most, before + amount)));
  attends.add(watcher, subject, { x, y, z, when: tick });
  world.add(watcher, Alert, { meter, stirred: tick });
  const level = Math.floor(meter);
  if (level === Math.floor(before)) return;
  dispatchTriggers({ ...contextOf(stage, watcher, cause), source: subject }, ALERTED, watcher, [
    Math.floor(before),
    level,
  ]);
  if (level >= FIGHTING - 1) world.set(watcher, Alert.wary, true);
  if (level === FIGHTING) world.set(watcher, Alert.fought, true);
  stage.stimulate(
    { stimulus: rules.types.AlertRose, receiver: watcher, source: subject, intensity: level, via: 'mind' },
    cause,
  );
}

/** Lowers each alert by one level when nothing has renewed it for that level's duration. */
export function drainAlerts(stage: Stage): void {
  const { world, tick, rules } = stage;
  for (const watcher of world.all(Alert)) {
    if (world.get(watcher, Alert.meter) === 0) continue;
    const alert = world.read(watcher, Alert);
    const level = Math.floor(alert.meter);
    const durations = [
      1,
      alert.curious,
      alert.investigating,
      alert.fought ? alert.afterFight : alert.searching,
      alert.fighting,
    ];
    if (tick - alert.stirred < toTicks(durations[level])) continue;
    const meter = Math.max(0, level === 0 ? alert.meter - SUSPICION_DECAY * TICK : level - 1);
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
