import { NOBODY, type Entity } from '../../ecs/index.ts';
import { OnlyOn } from '../../game/story/difficulty.ts';
import { DIFFICULTIES, type Difficulty } from '../../rules/globals.ts';
import * as arg from '../../rules/language/args.ts';
import { isRecord, quote } from '../../rules/language/source-context.ts';
import { DESIGN_NAMES, OBJECTIVE_NAMES } from '../../rules/names.ts';
import type { Clause, LevelAnalysis, LintWarning } from './level-analysis.ts';
import { reachableRooms } from './reachable-rooms.ts';

/**
 * The narrowest opening in metres that the player fits through. The player can still reach an item through any opening.
 */
const MIN_PASSAGE = 0.45;
const JOIN_ADVICE = 'Rooms are joined only where they touch or overlap: bridge the gap with a small room.';
const MAX_HOLDERS = 20;

type Check = (objective: Clause, difficulty: Difficulty) => string | undefined;

function checksFor(analysis: LevelAnalysis): Check[] {
  const { world, space, mission } = analysis;
  const [walkable, joined] = [reachableRooms(analysis, MIN_PASSAGE), reachableRooms(analysis, 0.01)];
  const existsOn = (entity: Entity, difficulty: Difficulty): boolean =>
    !world.has(entity, OnlyOn) || world.get(entity, OnlyOn[difficulty]);
  const isCutOff = (entity: Entity, depth = 0): boolean => {
    if (!joined || depth > MAX_HOLDERS || analysis.isTarget(entity, 'move')) return false;
    if (analysis.containerOf(entity) !== NOBODY) return isCutOff(analysis.containerOf(entity), depth + 1);
    const room = space.roomOf(entity);
    return room !== undefined && !joined.has(room);
  };
  const inPlay = (difficulty: Difficulty): Entity[] =>
    [...analysis.entities.keys()].filter((each) => existsOn(each, difficulty) && !isCutOff(each));
  const obtainable = new Map(DIFFICULTIES.map((difficulty) => [difficulty, inPlay(difficulty)]));
  const stock = mission.catalogue.siteOf(mission.catalogue.parts[0]);
  const [worth, count] = [DESIGN_NAMES.worth, DESIGN_NAMES.count].map((name) => arg.propertyField.compile(name, stock));
  const countOf = (entity: Entity): number => Number(world.get(entity, count.field));
  const worthOf = (entity: Entity): number =>
    world.has(entity, worth.property) ? Number(world.get(entity, worth.field)) * countOf(entity) : 0;
  const total = (things: readonly Entity[] = [], of: (entity: Entity) => number): number =>
    things.reduce((sum, each) => sum + of(each), 0);
  const lootGrows =
    analysis
      .effects('set')
      .some(({ keys }) =>
        [OBJECTIVE_NAMES.loot, DESIGN_NAMES.worth, DESIGN_NAMES.count].some((name) => keys.field === name),
      ) ||
    analysis
      .effects('give', 'spawn', 'become')
      .some((each) => world.has(analysis.typeAt(each, 'type'), worth.property));

  const reach: Check = ({ keys }) => {
    const room = space.terrain.rooms.all.find(({ id }) => id === keys.reach);
    if (!room || !walkable || walkable.has(room)) return undefined;
    const why = joined?.has(room)
      ? `An opening on the way is too small for the player: make it ${MIN_PASSAGE * 2} m or more each way.`
      : JOIN_ADVICE;
    return `No way leads from the start to the room "${room.id}". ${why}`;
  };
  const takeOne: Check = (objective, difficulty) => {
    const target = analysis.entityAt(objective, 'take');
    if (target === NOBODY) return undefined;
    if (!existsOn(target, difficulty))
      return `${analysis.nameOf(target)} is not there on ${difficulty}. Give it and this objective the same "difficulty".`;
    return isCutOff(target) ? `No way leads from the start to ${analysis.nameOf(target)}. ${JOIN_ADVICE}` : undefined;
  };
  const takeSome: Check = (objective, difficulty) => {
    const { take } = objective.keys;
    if (!isRecord(take)) return undefined;
    const type = analysis.typeAt({ ...objective, keys: take }, 'is');
    // Stock rules create some entities and add metaproperties, but never create valuables. So only valuables and the
    // level's own types can be counted.
    const isOwn =
      world.has(type, worth.property) || mission.catalogue.stockScope.keys('types').get(String(take.is)) === undefined;
    if (!isOwn || !world.is(type, mission.rules.types.Object) || analysis.canCreate(type)) return undefined;
    const there = total(obtainable.get(difficulty), (each) => (world.is(each, type) ? countOf(each) : 0));
    const wanted = Number(take.count ?? 1);
    return there < wanted
      ? `This asks for ${wanted} of ${quote(take.is)}, but on ${difficulty} the player can get at ${there}. Add more, or ask for fewer.`
      : undefined;
  };
  const loot: Check = ({ keys }, difficulty) => {
    if (typeof keys.loot !== 'number' || lootGrows) return undefined;
    const there = total(obtainable.get(difficulty), worthOf);
    return there < keys.loot
      ? `This asks for ${keys.loot} of loot, but on ${difficulty} the player can get at ${there}. Add valuables, or ask for less.`
      : undefined;
  };
  return [reach, takeOne, takeSome, loot];
}

/** Warns of objectives that cannot be completed on one of their difficulties. */
export function impossibleObjectives(analysis: LevelAnalysis): LintWarning[] {
  const { catalogue, rules } = analysis.mission;
  const checks = rules.objectives.length > 0 ? checksFor(analysis) : [];
  const settled = new Set(
    analysis
      .effects('objective')
      .filter(({ keys }) => keys.state === 'done')
      .map(({ keys, site }) => site.scope.keys('objectives').get(String(keys.name))),
  );
  return rules.objectives.flatMap(({ key, difficulties }) => {
    const at = catalogue.find('objectives', key);
    if (!at || !isRecord(at.written) || settled.has(key)) return [];
    const objective = { ...at, keys: at.written, holder: NOBODY };
    const played = DIFFICULTIES.filter((each) => difficulties.includes(each));
    return checks
      .flatMap((check) => played.flatMap((each) => check(objective, each) ?? []).slice(0, 1))
      .map((message) => ({ at, message }));
  });
}
