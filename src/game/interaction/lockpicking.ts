import { NO_LINK, type Entity } from '../../ecs/index.ts';
import { roll, saltOf } from '../../rules/random.ts';
import type { Stage } from '../../rules/stage.ts';
import { TICK } from '../../space/math/time.ts';
import { Lock } from '../movers/properties.ts';
import { Focus, Picks } from './properties.ts';

const [SLIPPED, PIN_SET, OPENED] = [0, 1, 2];

function startPin({ world, tick }: Stage, picker: Entity, lock: Entity, set: number): void {
  // The pin is never at the start of the pick's travel, so pressing the key rapidly does not work.
  const play = world.get(lock, Lock.play);
  const pin = 1 - play / 2 - roll(world, lock, saltOf(Picks.name)) * Math.max(0, 0.75 - play);
  world.links(Picks).add(picker, lock, { set, began: tick, pick: 0, pin, ready: false });
}

export function beginPicking(stage: Stage, picker: Entity, lock: Entity): void {
  if (stage.world.get(lock, Lock.locked) && stage.world.get(lock, Lock.pins) > 0) startPin(stage, picker, lock, 0);
}

/**
 * Handles `use` during lockpicking: it sets a pin if the pick is on it, and otherwise loses one. Returns false if the
 * character is not picking a lock.
 */
export function tryPin(stage: Stage, picker: Entity): boolean {
  const { world, rules } = stage;
  const picks = world.links(Picks);
  const link = picks.firstFrom(picker);
  if (link === NO_LINK) return false;
  const lock = picks.destination(link);
  const ready = picks.get(link, Picks.ready);
  const set = Math.max(0, picks.get(link, Picks.set) + (ready ? 1 : -1));
  const opened = set >= world.get(lock, Lock.pins);
  if (opened) picks.remove(link);
  else startPin(stage, picker, lock, set);
  stage.stimulate({
    stimulus: rules.types.Picked,
    receiver: lock,
    source: picker,
    intensity: opened ? OPENED : ready ? PIN_SET : SLIPPED,
    via: 'pick',
  });
  return true;
}

/** Moves each pick back and forth. Looking away from the lock cancels the attempt. */
export function updateLockpicking({ world, tick }: Stage): void {
  const picks = world.links(Picks);
  for (const link of picks.all()) {
    const lock = picks.destination(link);
    const { locked, play, sweep } = world.read(lock, Lock);
    if (!locked || world.links(Focus).target(picks.source(link)) !== lock) {
      picks.remove(link);
      continue;
    }
    const pick = 1 - Math.abs(1 - ((((tick - picks.get(link, Picks.began)) * TICK) / sweep) % 2));
    picks.set(link, Picks.pick, pick);
    picks.set(link, Picks.ready, Math.abs(pick - picks.get(link, Picks.pin)) <= play / 2);
  }
}
