import type { Entity, World } from '../ecs/index.ts';
import { causeChainOf, happeningsOf, type Happening } from './chronicle/read.ts';
import { PLAYER_ID, nameOf } from './names.ts';
import type { Delivery } from './record.ts';
import type { Stage } from './stage.ts';

/** One step in the chain of causes that explains why something happened. */
export interface CauseStep {
  readonly text: string;
  readonly tick: number;
  /** Set if this step is the arrival of a delivery. */
  readonly delivery?: Delivery;
}

type History = Pick<Stage, 'world' | 'record'>;

const rounded = (intensity: number): number => Number(intensity.toPrecision(3));
export const formatArrival = (world: World, { stimulus, intensity }: Delivery): string =>
  `${nameOf(world, stimulus)} ${rounded(intensity)}`;
const displayName = (name: string): string => (name === PLAYER_ID ? 'the thief' : name);

function fromChronicle({ world }: History, number: number): CauseStep[] {
  return causeChainOf(world, { number }).map(({ exact, tick }) => ({ text: exact, tick }));
}

/**
 * The causes of a delivery, newest first. Where the record of deliveries ends, as at a load, the chronicle continues
 * it.
 */
export function causesOfDelivery(stage: History, last: Delivery): CauseStep[] {
  const reasons: CauseStep[] = [];
  let first = last;
  for (let delivery: Delivery | undefined = last; delivery; delivery = delivery.parent) {
    const { tick, sourceName, happenings } = (first = delivery);
    const arrival = formatArrival(stage.world, delivery);
    if (happenings.length > 0) reasons.push({ text: happenings.join(' and '), tick });
    reasons.push({ text: delivery.source ? `${arrival} from ${displayName(sourceName)}` : arrival, tick, delivery });
  }
  const own = happeningsOf(stage.world).find(({ tick, exact }) => tick === first.tick && exact === first.happenings[0]);
  const earlier = fromChronicle(stage, first.causeHappening || (own?.cause ?? 0));
  const blamed = first.blamed || (own?.byPlayer ? PLAYER_ID : '');
  const isInstigatorShown = blamed === '' || (earlier.length === 0 && blamed === first.sourceName);
  return [
    ...reasons,
    ...earlier,
    ...(isInstigatorShown ? [] : [{ text: displayName(blamed), tick: earlier.at(-1)?.tick ?? first.tick }]),
  ];
}

export function causesOfHappening(stage: History, { number, tick, exact, byPlayer }: Happening): CauseStep[] {
  const delivery = stage.record.latest((each) => each.tick === tick && each.happenings.includes(exact));
  if (!delivery)
    return [...fromChronicle(stage, number), ...(byPlayer ? [{ text: displayName(PLAYER_ID), tick }] : [])];
  return [{ text: exact, tick }, ...causesOfDelivery(stage, delivery).slice(1)];
}

/** The causes of an entity's last happening or, if it has none, of the last delivery that ran one of its receptrons. */
export function causesOfEntity(stage: History & Pick<Stage, 'tick'>, entity: Entity): CauseStep[] {
  const { world, record, tick } = stage;
  const serial = world.exists(entity) ? world.entities.serial(entity) : undefined;
  const happening = happeningsOf(world).findLast((each) => each.serial === serial);
  if (happening) return causesOfHappening(stage, happening);
  const delivery = record.latest(
    (each) => each.tick <= tick && each.receiver === entity && each.reactions.some(({ outcome }) => outcome === 'ran'),
  );
  return delivery ? causesOfDelivery(stage, delivery) : [];
}

/**
 * Formats a chain of causes as one line. An entity's deliveries to itself, such as a flame's to its fuel, are left out.
 */
export function formatCauses(reasons: readonly CauseStep[]): string {
  const isSelfDelivery = ({ delivery }: CauseStep, index: number): boolean =>
    index > 0 && index < reasons.length - 1 && delivery !== undefined && delivery.source === delivery.receiver;
  return reasons
    .filter((reason, index) => !isSelfDelivery(reason, index))
    .map(({ text }) => text)
    .join(' ← ');
}

/** One line for each receptron that a delivery met, with the type that has it. */
export function formatReactions({ world }: History, delivery: Delivery): string[] {
  return delivery.reactions.map(({ holder, rule, outcome, intensity }, index) => {
    const before = index === 0 ? delivery.intensity : delivery.reactions[index - 1].intensity;
    const holderName = holder === delivery.receiver ? delivery.receiverName : nameOf(world, holder);
    const change = intensity === before ? '' : `, amplified ${rounded(before)} to ${rounded(intensity)}`;
    return `${rule} of ${holderName}: ${outcome}${change}`;
  });
}
