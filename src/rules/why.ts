import type { Entity, World } from '../ecs/index.ts';
import { chainOf, happeningsOf, type Happening } from './chronicle/read.ts';
import { PLAYER_ID, nameOf } from './names.ts';
import type { Delivery } from './record.ts';
import type { Stage } from './stage.ts';

/** One step in the answer to "why?". */
export interface Reason {
  readonly text: string;
  readonly tick: number;
  /** Set where the step is that delivery's arrival. */
  readonly delivery?: Delivery;
}

type Witness = Pick<Stage, 'world' | 'record'>;

const rounded = (intensity: number): number => Number(intensity.toPrecision(3));
export const tellArrival = (world: World, { stimulus, intensity }: Delivery): string =>
  `${nameOf(world, stimulus)} ${rounded(intensity)}`;
const spoken = (name: string): string => (name === PLAYER_ID ? 'the thief' : name);

function fromChronicle({ world }: Witness, number: number): Reason[] {
  return chainOf(world, { number }).map(({ exact, tick }) => ({ text: exact, tick }));
}

/** Newest first. Where the record of deliveries ends, as it does at a load, the chronicle goes on. */
export function whyOfDelivery(stage: Witness, last: Delivery): Reason[] {
  const reasons: Reason[] = [];
  let first = last;
  for (let delivery: Delivery | undefined = last; delivery; delivery = delivery.because) {
    const { tick, sourceName, happenings } = (first = delivery);
    const arrival = tellArrival(stage.world, delivery);
    if (happenings.length > 0) reasons.push({ text: happenings.join(' and '), tick });
    reasons.push({ text: delivery.source ? `${arrival} from ${spoken(sourceName)}` : arrival, tick, delivery });
  }
  const own = happeningsOf(stage.world).find(({ tick, exact }) => tick === first.tick && exact === first.happenings[0]);
  const earlier = fromChronicle(stage, first.behind || (own?.cause ?? 0));
  const blamed = first.blamed || (own?.byPlayer ? PLAYER_ID : '');
  const isTold = blamed === '' || (earlier.length === 0 && blamed === first.sourceName);
  return [
    ...reasons,
    ...earlier,
    ...(isTold ? [] : [{ text: spoken(blamed), tick: earlier.at(-1)?.tick ?? first.tick }]),
  ];
}

export function whyOfHappening(stage: Witness, { number, tick, exact, byPlayer }: Happening): Reason[] {
  const delivery = stage.record.latest((each) => each.tick === tick && each.happenings.includes(exact));
  if (!delivery) return [...fromChronicle(stage, number), ...(byPlayer ? [{ text: spoken(PLAYER_ID), tick }] : [])];
  return [{ text: exact, tick }, ...whyOfDelivery(stage, delivery).slice(1)];
}

/** Why the last notable thing happened to an entity; failing that, why a receptron of its last ran. */
export function whyOfEntity(stage: Witness & Pick<Stage, 'tick'>, entity: Entity): Reason[] {
  const { world, record, tick } = stage;
  const serial = world.exists(entity) ? world.entities.serial(entity) : undefined;
  const happening = happeningsOf(world).findLast((each) => each.serial === serial);
  if (happening) return whyOfHappening(stage, happening);
  const delivery = record.latest(
    (each) => each.tick <= tick && each.receiver === entity && each.reactions.some(({ outcome }) => outcome === 'ran'),
  );
  return delivery ? whyOfDelivery(stage, delivery) : [];
}

/** In one line. What a thing tells itself, as a flame does to its fuel, is left out. */
export function tellWhy(reasons: readonly Reason[]): string {
  const isAside = ({ delivery }: Reason, index: number): boolean =>
    index > 0 && index < reasons.length - 1 && delivery !== undefined && delivery.source === delivery.receiver;
  return reasons
    .filter((reason, index) => !isAside(reason, index))
    .map(({ text }) => text)
    .join(' ← ');
}

/** A line for each receptron that a delivery met, with the type that bears it. */
export function tellReactions({ world }: Witness, delivery: Delivery): string[] {
  return delivery.reactions.map(({ holder, rule, outcome, intensity }, index) => {
    const before = index === 0 ? delivery.intensity : delivery.reactions[index - 1].intensity;
    const bearer = holder === delivery.receiver ? delivery.receiverName : nameOf(world, holder);
    const change = intensity === before ? '' : `, amplified ${rounded(before)} to ${rounded(intensity)}`;
    return `${rule} of ${bearer}: ${outcome}${change}`;
  });
}
