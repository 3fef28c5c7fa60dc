import { NOBODY, type Entity } from '../../ecs/index.ts';
import { Lock, Unlocks } from '../../game/movers/properties.ts';
import { DESIGN_NAMES } from '../../rules/names.ts';
import { Controls } from '../../rules/traps/properties.ts';
import type { Survey, Warning } from './survey.ts';

/** Whether a signal or an effect of the level may open it, whoever stands before it. */
export function openerTest(survey: Survey): (lock: Entity) => boolean {
  const { world } = survey;
  const unlocking = [
    ...survey.effects('remove').filter((each) => world.has(survey.typeAt(each, 'meta'), Lock)),
    ...survey.effects('set').filter(({ keys }) => keys.field === `${Lock.name}.${Lock.locked.name}`),
  ];
  const linking = survey
    .effects('link')
    .filter(({ keys }) => keys.flavor === Unlocks.name || keys.flavor === Controls.name);
  const opened = new Set([
    ...unlocking.map((each) => survey.entityAt(each, 'target')),
    ...linking.map((each) => survey.entityAt(each, 'to')),
  ]);
  // An effect on a pronoun or a selector may reach any lock.
  return (lock) =>
    opened.has(lock) ||
    opened.has(NOBODY) ||
    world.links(Controls).firstTo(lock) !== 0 ||
    survey.isTarget(lock, 'stimulate', 'destroy', 'set', 'become');
}

export function keylessLocks(survey: Survey): Warning[] {
  const { world, mission, entities, start } = survey;
  if (start === undefined) return [];
  const picks = mission.catalogue.stockScope.type(DESIGN_NAMES.picks).entity;
  const hasPicks = survey.makes(picks) || [...entities.keys()].some((entity) => world.is(entity, picks));
  const opens = openerTest(survey);
  const unlocks = world.links(Unlocks);
  return survey.eachEntity((lock) => {
    const { locked, pins } = world.read(lock, Lock);
    if (!locked || (hasPicks && pins > 0) || opens(lock)) return undefined;
    const keys = unlocks.to(lock).map((link) => unlocks.source(link));
    if (keys.some((key) => survey.holderOf(key) !== lock)) return undefined;
    const name = survey.nameOf(lock);
    if (keys.length > 0) return `The key to ${name} is locked inside it. Put ${survey.nameOf(keys[0])} somewhere else.`;
    const picking = pins > 0 ? `put ${DESIGN_NAMES.picks} in the level` : 'give its Lock some "pins" to pick';
    return `${name} is locked, and nothing opens it. Give a key "links": { "Unlocks": [${name}] }, wire a lever to it by "Controls", or ${picking}.`;
  });
}
