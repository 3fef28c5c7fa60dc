import type { HudLayout } from '../../content/level/read-hud.ts';
import { Head } from '../../game/core/character.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { happeningsOf } from '../../rules/chronicle/read.ts';
import { TICK } from '../../space/math/time.ts';
import type { Vec } from '../../space/math/vector.ts';
import { evaluateHud, formatHudValue, type EvaluatedElement } from '../hud/elements.ts';
import { mapDataOf, type MapData } from '../map/map-data.ts';
import { clockTime } from '../screens/wording.ts';
import { bestChains } from './best-chains.ts';
import { causeOfDeath } from './cause-of-death.ts';
import { narrateChain, pluraliseVerb } from './narrate-chain.ts';

interface Tale {
  readonly text: string;
  /** The time and place of the tale's weightiest happening, such as "4:12, Courtyard". */
  readonly setting: string;
  readonly at: Vec;
}

/** Everything that the debrief shows. */
export interface DebriefData {
  readonly totals: readonly { readonly label: string; readonly value: string; readonly of: string | undefined }[];
  readonly ratings: readonly { readonly label: string; readonly title: string; readonly text: string }[];
  readonly talesPanel:
    { readonly label: string; readonly tales: readonly Tale[]; readonly otherwise: string } | undefined;
  readonly causeOfDeath: string | undefined;
  /** Undefined if the level's HUD has no map. */
  readonly map: MapData | undefined;
}

function talesOf({ world, space, player }: ReadonlyGame, { least, count, phrases }: EvaluatedElement<'tales'>): Tale[] {
  const playerSerial = world.exists(player) ? world.entities.serial(player) : 0;
  const happenings = happeningsOf(world).map((each) => {
    if (each.serial !== playerSerial) return each;
    // What happened to the player is told in the second person, and does not count as the player's doing.
    const told = pluraliseVerb(each.text.slice(each.name.length));
    return { ...each, name: 'you', text: `you${told}`, byPlayer: false };
  });
  return bestChains(happenings, least, count).map((chain) => {
    const { tick, at } = chain.reduce((climax, each) => (each.weight >= climax.weight ? each : climax));
    const place = space.terrain.rooms.intersecting({ min: at, max: at }).find(({ name }) => name)?.name;
    return {
      text: narrateChain(chain, phrases),
      setting: [clockTime(tick * TICK), place].filter(Boolean).join(', '),
      at,
    };
  });
}

export function buildDebrief(game: ReadonlyGame, hud: HudLayout): DebriefData {
  const { world, player } = game;
  const context = game.contextFor(player);
  const elements = evaluateHud(game, hud, 'debrief');
  const talesElement = elements.findLast((element) => element.kind === 'tales');
  const hasMap = world.exists(player) && hud.some(({ kind }) => kind === 'map');
  return {
    totals: elements
      .filter((element) => element.kind === 'total')
      .map(({ label, value, of, clock }) => {
        const written = (each: typeof value): string =>
          clock && typeof each === 'number' ? clockTime(each) : formatHudValue(each);
        return { label, value: written(value), of: of ? written(of) : undefined };
      }),
    ratings: elements
      .filter((element) => element.kind === 'rating')
      .flatMap(({ label, ranks }) => {
        const rank = ranks.find((each) => each.if.evaluate(context));
        return rank ? { label, title: rank.title.evaluate(context), text: rank.text.evaluate(context) } : [];
      }),
    talesPanel: talesElement && {
      label: talesElement.label,
      tales: talesOf(game, talesElement),
      otherwise: talesElement.otherwise,
    },
    causeOfDeath: causeOfDeath(game),
    map: hasMap ? mapDataOf(game, world.get(player, Head.yaw)) : undefined,
  };
}
