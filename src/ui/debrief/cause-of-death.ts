import { NOBODY, isType, originOf, typeOf, type Entity, type ReadonlyWorld } from '../../ecs/index.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { blameOf } from '../../rules/blame.ts';
import { chainOf, happeningsOf, type Happening } from '../../rules/chronicle/read.ts';
import { Label } from '../../rules/label.ts';
import { OBJECTIVE_NAMES, levelKey, nameOf } from '../../rules/names.ts';
import type { Delivery } from '../../rules/record.ts';
import { toTicks } from '../../space/math/time.ts';

/** An entry of the chronicle that is older than this when the blow lands is a part of the tale, and not the means. */
const MAX_CAUSE_AGE = toTicks(0.5);

const spaced = (typeName: string): string => typeName.replaceAll(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();

/** "the guard", or a proper name. A state's label, such as "corpse", is not what it was called when it struck. */
function describe(world: ReadonlyWorld, entity: Entity): string {
  const type = isType(entity) ? entity : typeOf(world, entity);
  const named = originOf(world, entity, Label, Label.text) === entity ? entity : type;
  const noun = world.get(named, Label.text) || spaced(nameOf(world, type));
  return /^(\p{Lu}|the |an? )/u.test(noun) ? noun : `the ${noun}`;
}

/** What is gone by now is known by the type in its recorded name. Empty if that was an id. */
function describeRecorded(world: ReadonlyWorld, entity: Entity, recordedName: string): string {
  if (world.exists(entity)) return describe(world, entity);
  const [typeName, serial] = recordedName.split('#');
  const type = serial ? world.type(levelKey(typeName)) || world.type(typeName) : NOBODY;
  return type === NOBODY ? '' : describe(world, type);
}

/** @param cause The chronicle's entry that led to the death. */
function describeMeans({ world, player, rules }: ReadonlyGame, blow: Delivery, cause: Happening | undefined): string {
  // A trap whose own receptron does the damage is the killer, and the signal that sprang it is not.
  if (blow.receiver !== player) return describeRecorded(world, blow.receiver, blow.receiverName);
  const harm = world.get(blow.stimulus, Label.text) || spaced(nameOf(world, blow.stimulus));
  // The source of a fall is only what the player landed on.
  if (blow.source === NOBODY || blow.source === player || blow.stimulus === rules.types.Impact) return harm;
  // An explosion lasts a moment, and says less than the keg that made it.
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

/** A sentence such as "Killed by a cut from the guard." Undefined if the player lives, or nothing is known. */
export function causeOfDeath(stage: ReadonlyGame): string | undefined {
  const { world, record, player, rules } = stage;
  if (!world.exists(player) || !world.is(player, rules.types.Dead)) return undefined;
  const serial = world.entities.serial(player);
  const death = happeningsOf(world).findLast((each) => each.kind === OBJECTIVE_NAMES.death && each.serial === serial);
  if (!death) return undefined;
  const blow = record.latest(({ tick, happenings }) => tick === death.tick && happenings.includes(death.exact));
  const means = blow && describeMeans(stage, blow, chainOf(world, death).at(1));
  if (!means) return undefined;
  // The link outlasts an earlier wound, so it counts only if this blow had someone behind it.
  const blamed = blow.blamed ? blameOf(world, player) : NOBODY;
  if (blamed === NOBODY || blamed === blow.source) return `Killed by ${means}.`;
  if (blamed === player) return `Killed by ${means}${blow.source === NOBODY ? '' : ', by your own doing'}.`;
  return `Killed by ${means}, thanks to ${describe(world, blamed)}.`;
}
