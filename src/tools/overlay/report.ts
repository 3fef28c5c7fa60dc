import {
  HasMeta,
  Id,
  IsA,
  NOBODY,
  lookUpOrder,
  originOf,
  type Entity,
  type Flavor,
  type Link,
  type ReadonlyWorld,
} from '../../ecs/index.ts';
import type { Game } from '../../game/core/game.ts';
import { nameOf, nameOfKey } from '../../rules/names.ts';
import { HasReceptron, HasSource, receptronsOf, sourcesOf } from '../../rules/react/held-rules.ts';
import type { Receptron, Source } from '../../rules/react/rule.ts';
import { Firing } from '../../rules/react/sources.ts';
import type { Delivery } from '../../rules/record.ts';
import type { ReadonlyStage } from '../../rules/stage.ts';
import { formatArrival } from '../../rules/why.ts';
import { TICK } from '../../space/math/time.ts';
import type { PropertyField } from '../debugger/field-history.ts';
import { colourOfName, colourOfStimulus } from '../drawing/palette.ts';
import { fieldText, formatShortNumber, joinWithDots, originName } from '../format.ts';
import type { DeliveryStream, DeliveryStreams } from './delivery-streams.ts';
import { regionFacts } from './region-facts.ts';

/** One row of the overlay's inspector. */
export interface ReportRow {
  readonly title: string;
  readonly colour?: string;
  readonly detail: string;
  /** The holder that the row comes from: a type's name, `own` or `default`. For a delivery, its age. */
  readonly origin: string;
  readonly parts?: readonly ReportRow[];
  /** The delivery that a click on the title explains. */
  readonly delivery?: Delivery;
  /** The detail split into fields. A click on one shows its history. */
  readonly fields?: readonly (PropertyField & { readonly text: string })[];
}

/** The content of the overlay's inspector for one entity. */
export interface EntityReport {
  readonly name: string;
  readonly order: readonly string[];
  readonly sections: Readonly<
    Record<'region' | 'deliveries' | 'sources' | 'receptrons' | 'links' | 'properties', readonly ReportRow[]>
  >;
}

const MAX_DELIVERIES = 5;
const MAX_LINKS_PER_FLAVOR = 12;
/** These flavors are omitted, because the look-up order, the sources and the receptrons already show them. */
const SHOWN_ELSEWHERE: ReadonlySet<Flavor> = new Set<Flavor>([IsA, HasMeta, HasSource, HasReceptron, Firing]);

export function buildEntityReport(game: Game, streams: DeliveryStreams, entity: Entity): EntityReport {
  const { world, space } = game;
  const region = space.fields.regionOf(entity);
  const origin = (holder: Entity): string => originName(world, entity, holder);
  const ruleRow = (holder: Entity, { stimulus, name }: Source | Receptron, terms: readonly string[]): ReportRow => ({
    title: nameOf(world, stimulus),
    colour: colourOfStimulus(world, stimulus),
    detail: joinWithDots(name, ...terms),
    origin: origin(holder),
  });
  return {
    name: nameOf(world, entity),
    order: world.lineage(entity).order.map((type) => nameOf(world, type)),
    sections: {
      region: (region ? regionFacts(game, region) : []).map(([title, detail]) => ({ title, detail, origin: '' })),
      deliveries: streams
        .involving(entity)
        .slice(0, MAX_DELIVERIES)
        .map((stream) => deliveryRow(game, entity, stream)),
      sources: sourcesOf(game, entity).map(({ holder, rule }) =>
        ruleRow(holder, rule, sourceTerms(game, entity, rule)),
      ),
      receptrons: receptronsOf(game, entity).map(({ holder, rule }) => ruleRow(holder, rule, receptronTerms(rule))),
      links: world.flavors
        .filter((flavor) => !SHOWN_ELSEWHERE.has(flavor))
        .toSorted((a, b) => Number(a.internal) - Number(b.internal))
        .flatMap((flavor) => linkRows(world, entity, flavor)),
      properties: propertyRows(world, entity),
    },
  };
}

function sourceTerms(
  game: ReadonlyStage,
  bearer: Entity,
  { via, intensity, period, firings, test, propagation }: Source,
): string[] {
  const context = game.contextFor(bearer);
  const { extent } = propagation;
  return [
    `${formatShortNumber(intensity(context))} by ${via}${extent.kind === 'sphere' ? ` ${formatShortNumber(extent.radius)} m` : ''}`,
    period > 0 ? `every ${formatShortNumber(period * TICK)} s` : '',
    firings < Infinity ? `${firings} times` : '',
    test ? `its “if” ${test(context) ? 'holds' : 'fails'}` : '',
  ];
}

function receptronTerms({ min, max, test }: Receptron): string[] {
  return [
    min > -Infinity ? `≥ ${formatShortNumber(min)}` : '',
    max < Infinity ? `≤ ${formatShortNumber(max)}` : '',
    test ? 'if…' : '',
  ];
}

function deliveryRow(game: Game, entity: Entity, { latest, count }: DeliveryStream): ReportRow {
  const { world, tick } = game;
  const { sourceName, receiverName, parent } = latest;
  const other =
    latest.receiver !== entity ? `to ${receiverName}` : latest.source === entity ? 'from itself' : `from ${sourceName}`;
  const parts: ReportRow[] = latest.reactions.map(({ holder, rule, outcome, intensity }) => ({
    title: rule,
    detail: intensity === latest.intensity ? outcome : `${outcome}, at ${formatShortNumber(intensity)}`,
    origin: originName(world, latest.receiver, holder),
  }));
  if (latest.blocked) parts.push({ title: 'blocked', detail: latest.blocked.reason, origin: '' });
  if (parent) {
    const detail = `${formatArrival(world, parent)} on ${parent.receiverName}`;
    parts.push({ title: 'because of', detail, origin: '', delivery: parent });
  }
  return {
    title: formatArrival(world, latest),
    delivery: latest,
    colour: colourOfStimulus(world, latest.stimulus),
    detail: joinWithDots(`${other} by ${latest.via}`, latest.note, count > 1 && `×${count}`),
    origin: `${Math.floor((tick - latest.tick) * TICK)} s ago`,
    parts,
  };
}

/** Rows for the links from any holder in the entity's look-up order, and for the links to the entity. */
function linkRows(world: ReadonlyWorld, entity: Entity, flavor: Flavor): ReportRow[] {
  const links = world.links(flavor);
  const title = nameOfKey(flavor.name);
  const row = (link: Link, end: string, origin: string): ReportRow => {
    const data = flavor.fields.map((field) => fieldText(field, links.get(link, field)));
    return { title, colour: colourOfName(title), detail: joinWithDots(end, ...data), origin };
  };
  const rows = [
    ...lookUpOrder(world, entity).flatMap((holder) =>
      links
        .from(holder)
        .map((link) => row(link, `→ ${nameOf(world, links.destination(link))}`, originName(world, entity, holder))),
    ),
    ...links
      .to(entity)
      .filter((link) => links.source(link) !== entity)
      .map((link) => row(link, `← ${nameOf(world, links.source(link))}`, '')),
  ];
  const more = rows.length - MAX_LINKS_PER_FLAVOR;
  return more > 0 ? [...rows.slice(0, MAX_LINKS_PER_FLAVOR), { title, detail: `and ${more} more`, origin: '' }] : rows;
}

/** One row for each property, with a part for each holder that supplies any of its fields, in look-up order. */
function propertyRows(world: ReadonlyWorld, entity: Entity): ReportRow[] {
  const holders = [...lookUpOrder(world, entity), NOBODY];
  return world.properties
    .filter((property) => property !== Id && world.has(entity, property))
    .map((property): ReportRow => {
      const origins = property.fields.map((field) => originOf(world, entity, property, field));
      const parts = holders
        .filter((holder) => origins.includes(holder))
        .map((holder) => {
          const fields = property.fields
            .filter(({ index }) => origins[index] === holder)
            .map((field) => ({ text: fieldText(field, world.get(entity, field)), property, field }));
          const detail = fields.map(({ text }) => text).join(' · ');
          return { title: '', detail, fields, origin: originName(world, entity, holder) };
        });
      const provider = holders.find((holder) => world.ownMarks(holder, property) !== 0) ?? NOBODY;
      const first = parts.at(0) ?? { detail: '', origin: originName(world, entity, provider) };
      return { ...first, title: nameOfKey(property.name), parts: parts.slice(1) };
    })
    .toSorted((a, b) => a.title.localeCompare(b.title));
}
