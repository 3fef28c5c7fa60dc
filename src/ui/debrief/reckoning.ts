import type { Hud } from '../../content/level/read-hud.ts';
import { Head } from '../../game/core/character.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { happeningsOf } from '../../rules/chronicle/read.ts';
import { TICK } from '../../space/math/time.ts';
import type { Vec } from '../../space/math/vector.ts';
import { inWords, shownOf, type Shown } from '../hud/elements.ts';
import { chartOf, type Chart } from '../map/chart.ts';
import { clockTime } from '../screens/wording.ts';
import { causeOfDeath } from './cause-of-death.ts';
import { bestChains } from './tales.ts';
import { inPlural, tell } from './telling.ts';

interface Tale {
  readonly text: string;
  /** When and where its weightiest part was: "4:12, Courtyard". */
  readonly setting: string;
  readonly at: Vec;
}

/** All that the debrief shows. */
export interface Reckoning {
  readonly totals: readonly { readonly label: string; readonly value: string; readonly of: string | undefined }[];
  readonly ratings: readonly { readonly label: string; readonly title: string; readonly text: string }[];
  readonly talk: { readonly label: string; readonly tales: readonly Tale[]; readonly otherwise: string } | undefined;
  readonly causeOfDeath: string | undefined;
  /** None in a level that has no map. */
  readonly chart: Chart | undefined;
}

function talesOf({ world, space, player }: ReadonlyGame, { least, count, phrases }: Shown<'tales'>): Tale[] {
  const thief = world.exists(player) ? world.entities.serial(player) : 0;
  const happenings = happeningsOf(world).map((each) => {
    if (each.serial !== thief) return each;
    // What befell him is told to his face, and is no deed of his.
    const told = inPlural(each.text.slice(each.name.length));
    return { ...each, name: 'you', text: `you${told}`, byPlayer: false };
  });
  return bestChains(happenings, least, count).map((chain) => {
    const { tick, at } = chain.reduce((climax, each) => (each.weight >= climax.weight ? each : climax));
    const place = space.terrain.rooms.meeting({ min: at, max: at }).find(({ name }) => name)?.name;
    return { text: tell(chain, phrases), setting: [clockTime(tick * TICK), place].filter(Boolean).join(', '), at };
  });
}

export function reckon(stage: ReadonlyGame, hud: Hud): Reckoning {
  const { world, player } = stage;
  const context = stage.contextFor(player);
  const elements = shownOf(stage, hud, 'debrief');
  const talk = elements.findLast((element) => element.kind === 'tales');
  const hasMap = world.exists(player) && hud.some(({ kind }) => kind === 'map');
  return {
    totals: elements
      .filter((element) => element.kind === 'total')
      .map(({ label, value, of, clock }) => {
        const written = (each: typeof value): string =>
          clock && typeof each === 'number' ? clockTime(each) : inWords(each);
        return { label, value: written(value), of: of ? written(of) : undefined };
      }),
    ratings: elements
      .filter((element) => element.kind === 'rating')
      .flatMap(({ label, ranks }) => {
        const rank = ranks.find((each) => each.if.evaluate(context));
        return rank ? { label, title: rank.title.evaluate(context), text: rank.text.evaluate(context) } : [];
      }),
    talk: talk && { label: talk.label, tales: talesOf(stage, talk), otherwise: talk.otherwise },
    causeOfDeath: causeOfDeath(stage),
    chart: hasMap ? chartOf(stage, world.get(player, Head.yaw)) : undefined,
  };
}
