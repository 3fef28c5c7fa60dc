import { NOBODY, isType, originOf, typeOf, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { blameOf } from '../../rules/blame.ts';
import { causeChainOf, happeningsOf, type Happening } from '../../rules/chronicle/read.ts';
import { Label } from '../../rules/label.ts';
import { OBJECTIVE_NAMES, levelKey, nameOf } from '../../rules/names.ts';
import type { Delivery } from '../../rules/record.ts';
import { toTicks } from '../../space/math/time.ts';

/** A chronicle entry that is older than this when the fatal delivery arrives is not named as the means of death. */
const MAX_CAUSE_AGE = toTicks(0.5);

const spaced = (typeName: string): string => typeName.replaceAll(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();

/**
 * Names an entity as "the guard", or by its proper name. A label from a state, such as "corpse", is ignored, because
 * the entity did not have it when it dealt the blow.
 */
function describe(world: ReadonlyWorld, entity: Entity): string {
  const type = isType(entity) ? entity : typeOf(world, entity);
  const named = originOf(world, entity, Label, Label.text) === entity ? entity : type;
  const noun = world.get(named, Label.text) || spaced(nameOf(world, type));
  return /^(\p{Lu}|the |an? )/u.test(noun) ? noun : `the ${noun}`;
}

/** Like `describe`, but a destroyed entity is named by the type in its recorded name. Empty if that name was an id. */
function describeRecorded(world: ReadonlyWorld, entity: Entity, recordedName: string): string {
  if (world.exists(entity)) return describe(world, entity);
  const [typeName, serial] = recordedName.split('#');
  const type = serial ? world.type(levelKey(typeName)) || world.type(typeName) : NOBODY;
  return type === NOBODY ? '' : describe(world, type);
}

/**
 * Describes what killed the player, such as "a cut from the guard".
 * @param cause The chronicle entry that led to the death.
 */
function describeMeans({ world, player, rules }: ReadonlyGame, blow: Delivery, cause: Happening | undefined): string {
  // If a trap's own receptron does the damage, name the trap and not the signal that triggered it.
  if (blow.receiver !== player) return describeRecorded(world, blow.receiver, blow.receiverName);
  const harm = world.get(blow.stimulus, Label.text) || spaced(nameOf(world, blow.stimulus));
  // The source of a fall is only the surface that the player landed on, so it is not named.
  if (blow.source === NOBODY || blow.source === player || blow.stimulus === rules.types.Impact) return harm;
  // An explosion entity is short-lived, so name the happening that caused it, such as a keg blowing up.
  if (
    !world.exists(blow.source) &&
    cause &&
    blow.tick - cause.tick <= MAX_CAUSE_AGE &&
    cause.serial !== world.entities.serial(player)
  )
    return `${harm} when ${cause.text}`;
  const source = describeRecorded(world, blow.source, blow.sourceName);
  return source ? `${harm} from ${source}` : harm;
}

/**
 * Returns a sentence such as "Killed by a cut from the guard." Undefined if the player is alive or the cause is
 * unknown.
 */
export function causeOfDeath(game: ReadonlyGame): string | undefined {
  const { world, record, player, rules } = game;
  if (!world.exists(player) || !world.is(player, rules.types.Dead)) return undefined;
  const serial = world.entities.serial(player);
  const death = happeningsOf(world).findLast((each) => each.kind === OBJECTIVE_NAMES.death && each.serial === serial);
  if (!death) return undefined;
  const blow = record.latest(({ tick, happenings }) => tick === death.tick && happenings.includes(death.exact));
  const means = blow && describeMeans(game, blow, causeChainOf(world, death).at(1));
  if (!means) return undefined;
  // The blame link may be left from an earlier wound, so use it only if the fatal delivery had an instigator.
  const instigator = blow.blamed ? blameOf(world, player) : NOBODY;
  if (instigator === NOBODY || instigator === blow.source) return `Killed by ${means}.`;
  if (instigator === player) return `Killed by ${means}${blow.source === NOBODY ? '' : ', by your own doing'}.`;
  return `Killed by ${means}, thanks to ${describe(world, instigator)}.`;
}
