import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Lock, Unlocks } from '../../game/movers/properties.ts';
import { DESIGN_NAMES } from '../../rules/names.ts';
import { Controls } from '../../rules/traps/properties.ts';
import type { LevelAnalysis, LintWarning } from './level-analysis.ts';

/** Returns a test of whether a signal or one of the level's effects could open a lock, without any key. */
export function openerTest(analysis: LevelAnalysis): (lock: Entity) => boolean {
  const { world } = analysis;
  const unlocking = [
    ...analysis.effects('remove').filter((each) => world.has(analysis.typeAt(each, 'meta'), Lock)),
    ...analysis.effects('set').filter(({ keys }) => keys.field === `${Lock.name}.${Lock.locked.name}`),
  ];
  const linking = analysis
    .effects('link')
    .filter(({ keys }) => keys.flavor === Unlocks.name || keys.flavor === Controls.name);
  const opened = new Set([
    ...unlocking.map((each) => analysis.entityAt(each, 'target')),
    ...linking.map((each) => analysis.entityAt(each, 'to')),
  ]);
  // An effect on a pronoun or a selector may reach any lock.
  return (lock) =>
    opened.has(lock) ||
    opened.has(NOBODY) ||
    world.links(Controls).firstTo(lock) !== 0 ||
    analysis.isTarget(lock, 'stimulate', 'destroy', 'set', 'become');
}

/** Warns of locks that no key, lockpick, signal or effect can open. */
export function keylessLocks(analysis: LevelAnalysis): LintWarning[] {
  const { world, mission, entities, start } = analysis;
  if (start === undefined) return [];
  const picks = mission.catalogue.stockScope.type(DESIGN_NAMES.picks).entity;
  const hasPicks = analysis.canCreate(picks) || [...entities.keys()].some((entity) => world.is(entity, picks));
  const opens = openerTest(analysis);
  const unlocks = world.links(Unlocks);
  return analysis.warnEachEntity((lock) => {
    const { locked, pins } = world.read(lock, Lock);
    if (!locked || (hasPicks && pins > 0) || opens(lock)) return undefined;
    const keys = unlocks.to(lock).map((link) => unlocks.source(link));
    if (keys.some((key) => analysis.containerOf(key) !== lock)) return undefined;
    const name = analysis.nameOf(lock);
    if (keys.length > 0)
      return `The key to ${name} is locked inside it. Put ${analysis.nameOf(keys[0])} somewhere else.`;
    const picking = pins > 0 ? `put ${DESIGN_NAMES.picks} in the level` : 'give its Lock some "pins" to pick';
    return `${name} is locked, and nothing opens it. Give a key "links": { "Unlocks": [${name}] }, wire a lever to it by "Controls", or ${picking}.`;
  });
}
