import { NOBODY, type Entity } from '../../ecs/index.ts';
import { OnlyOn } from '../../game/story/difficulty.ts';
import { DIFFICULTIES, type Difficulty } from '../../rules/globals.ts';
import * as arg from '../../rules/language/args.ts';
import { isRecord, quote } from '../../rules/language/source-context.ts';
import { DESIGN_NAMES, OBJECTIVE_NAMES } from '../../rules/names.ts';
import { openRooms } from './open-rooms.ts';
import type { Clause, Survey, Warning } from './survey.ts';

/** Metres. Nobody squeezes through less, though a hand may reach through any opening. */
const NARROWEST = 0.45;
const JOIN = 'Rooms are joined only where they touch or overlap: bridge the gap with a small room.';
const MAX_HOLDERS = 20;

type Fault = (objective: Clause, difficulty: Difficulty) => string | undefined;

function faultsOf(survey: Survey): Fault[] {
  const { world, space, mission } = survey;
  const [walkable, joined] = [openRooms(survey, NARROWEST), openRooms(survey, 0.01)];
  const isThere = (entity: Entity, difficulty: Difficulty): boolean =>
    !world.has(entity, OnlyOn) || world.get(entity, OnlyOn[difficulty]);
  const isCutOff = (entity: Entity, depth = 0): boolean => {
    if (!joined || depth > MAX_HOLDERS || survey.isTarget(entity, 'move')) return false;
    if (survey.holderOf(entity) !== NOBODY) return isCutOff(survey.holderOf(entity), depth + 1);
    const room = space.roomOf(entity);
    return room !== undefined && !joined.has(room);
  };
  const inPlay = (difficulty: Difficulty): Entity[] =>
    [...survey.entities.keys()].filter((each) => isThere(each, difficulty) && !isCutOff(each));
  const toBeHad = new Map(DIFFICULTIES.map((difficulty) => [difficulty, inPlay(difficulty)]));
  const stock = mission.catalogue.siteOf(mission.catalogue.parts[0]);
  const [worth, count] = [DESIGN_NAMES.worth, DESIGN_NAMES.count].map((name) => arg.propertyField.compile(name, stock));
  const countOf = (entity: Entity): number => Number(world.get(entity, count.field));
  const worthOf = (entity: Entity): number =>
    world.has(entity, worth.property) ? Number(world.get(entity, worth.field)) * countOf(entity) : 0;
  const total = (things: readonly Entity[] = [], of: (entity: Entity) => number): number =>
    things.reduce((sum, each) => sum + of(each), 0);
  const lootGrows =
    survey
      .effects('set')
      .some(({ keys }) =>
        [OBJECTIVE_NAMES.loot, DESIGN_NAMES.worth, DESIGN_NAMES.count].some((name) => keys.field === name),
      ) ||
    survey.effects('give', 'spawn', 'become').some((each) => world.has(survey.typeAt(each, 'type'), worth.property));

  const reach: Fault = ({ keys }) => {
    const room = space.terrain.rooms.all.find(({ id }) => id === keys.reach);
    if (!room || !walkable || walkable.has(room)) return undefined;
    const why = joined?.has(room)
      ? `An opening on the way is too small for him: make it ${NARROWEST * 2} m or more each way.`
      : JOIN;
    return `No way leads from the start to the room "${room.id}". ${why}`;
  };
  const takeOne: Fault = (objective, difficulty) => {
    const prize = survey.entityAt(objective, 'take');
    if (prize === NOBODY) return undefined;
    if (!isThere(prize, difficulty))
      return `${survey.nameOf(prize)} is not there on ${difficulty}. Give it and this objective the same "difficulty".`;
    return isCutOff(prize) ? `No way leads from the start to ${survey.nameOf(prize)}. ${JOIN}` : undefined;
  };
  const takeSome: Fault = (objective, difficulty) => {
    const { take } = objective.keys;
    if (!isRecord(take)) return undefined;
    const type = survey.typeAt({ ...objective, keys: take }, 'is');
    // The stock library hands out some things, and puts metaproperties on others; but it makes no valuables.
    const isOwn =
      world.has(type, worth.property) || mission.catalogue.stockScope.keys('types').get(String(take.is)) === undefined;
    if (!isOwn || !world.is(type, mission.rules.types.Object) || survey.makes(type)) return undefined;
    const there = total(toBeHad.get(difficulty), (each) => (world.is(each, type) ? countOf(each) : 0));
    const wanted = Number(take.count ?? 1);
    return there < wanted
      ? `This asks for ${wanted} of ${quote(take.is)}, but on ${difficulty} he can get at ${there}. Add more, or ask for fewer.`
      : undefined;
  };
  const loot: Fault = ({ keys }, difficulty) => {
    if (typeof keys.loot !== 'number' || lootGrows) return undefined;
    const there = total(toBeHad.get(difficulty), worthOf);
    return there < keys.loot
      ? `This asks for ${keys.loot} of loot, but on ${difficulty} he can get at ${there}. Add valuables, or ask for less.`
      : undefined;
  };
  return [reach, takeOne, takeSome, loot];
}

export function hopelessObjectives(survey: Survey): Warning[] {
  const { catalogue, rules } = survey.mission;
  const faults = rules.objectives.length > 0 ? faultsOf(survey) : [];
  const settled = new Set(
    survey
      .effects('objective')
      .filter(({ keys }) => keys.state === 'done')
      .map(({ keys, site }) => site.scope.keys('objectives').get(String(keys.name))),
  );
  return rules.objectives.flatMap(({ key, difficulties }) => {
    const at = catalogue.find('objectives', key);
    if (!at || !isRecord(at.written) || settled.has(key)) return [];
    const objective = { ...at, keys: at.written, holder: NOBODY };
    const played = DIFFICULTIES.filter((each) => difficulties.includes(each));
    return faults
      .flatMap((fault) => played.flatMap((each) => fault(objective, each) ?? []).slice(0, 1))
      .map((message) => ({ at, message }));
  });
}
