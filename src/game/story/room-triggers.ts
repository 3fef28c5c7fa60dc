import { defineProperty, field, type Entity } from '../../ecs/index.ts';
import { causeBehind } from '../../rules/blame.ts';
import { dispatchTriggers } from '../../rules/events/channels.ts';
import * as arg from '../../rules/language/args.ts';
import { logical } from '../../rules/language/expressions.ts';
import { defineOperator, defineTrigger, type Trigger, type Words } from '../../rules/language/vocabulary.ts';
import type { EventChannel } from '../../rules/rulebook.ts';
import { contextOf, type Stage } from '../../rules/stage.ts';
import { Position } from '../../space/placement.ts';
import { instigatorOf } from '../core/instigator.ts';
import { Contains, isCarried } from '../core/possession.ts';

const LastRoom = defineProperty({
  name: 'LastRoom',
  help: 'The room that the entity was last in. It is kept only in levels that have room triggers.',
  storage: 'packed',
  inherited: false,
  fields: { room: field.text('', "The room's id.") },
});

const ENTERED: EventChannel<string> = {};
const LEFT: EventChannel<string> = {};

/** A cache that narrows down which entities may have changed room. Without it all are checked, with the same result. */
interface ScanState {
  readonly cursors: readonly [number, number];
  readonly carried: readonly Entity[];
}

const scanStates = new WeakMap<Stage, ScanState>();

function candidatesOf({ world }: Stage, state: ScanState | undefined): readonly Entity[] {
  const moved = world.valueChanges.since(state?.cursors[0] ?? -1);
  const reshaped = world.structuralChanges.since(state?.cursors[1] ?? -1);
  if (!state || !moved || !reshaped) return world.all(Position);
  return [...new Set([...moved, ...reshaped, ...state.carried])]
    .filter((entity) => world.has(entity, Position))
    .toSorted((a, b) => world.entities.serial(a) - world.entities.serial(b));
}

/**
 * Fires the `entered` and `left` triggers for the entities that have changed room.
 * @param silently Only records the rooms. It is set at the start, when nothing has entered its room.
 */
export function trackRoomChanges(stage: Stage, silently = false): void {
  const { world, space, rules } = stage;
  if (!rules.listeners.hasListeners(ENTERED) && !rules.listeners.hasListeners(LEFT)) return;
  const carried: Entity[] = [];
  for (const entity of candidatesOf(stage, scanStates.get(stage))) {
    const [was, now] = [world.get(entity, LastRoom.room), space.roomOf(entity)?.id ?? ''];
    if (was === now) continue;
    if (isCarried(stage, entity) || world.links(Contains).firstTo(entity)) {
      carried.push(entity);
      continue;
    }
    world.set(entity, LastRoom.room, now);
    if (silently) continue;
    const context = contextOf(stage, entity, causeBehind(stage, entity, instigatorOf(world, entity)));
    dispatchTriggers(context, LEFT, entity, was);
    dispatchTriggers(context, ENTERED, entity, now);
  }
  scanStates.set(stage, { cursors: [world.valueChanges.end, world.structuralChanges.end], carried });
}

const crossing = (name: string, help: string, channel: EventChannel<string>): Trigger =>
  defineTrigger({
    name,
    help,
    channel,
    args: { room: arg.optional(arg.named('rooms')) },
    build: ({ room }) => ({ matches: (_, crossed) => (room === undefined ? crossed !== '' : crossed === room) }),
  });

export const roomTriggerVocabulary: Words = {
  privateProperties: [LastRoom],
  operators: [
    defineOperator({
      name: 'in',
      help: 'Whether the entity is in that room.',
      args: [arg.who, arg.named('rooms')],
      build: ([who, room]) => logical((context) => context.stage.space.roomOf(who(context))?.id === room),
    }),
  ],
  triggers: [
    crossing(
      'entered',
      'An entity enters a room, or appears in it. A carried entity enters when it is put down.',
      ENTERED,
    ),
    crossing('left', 'An entity leaves a room.', LEFT),
  ],
};
