import { linesOf } from '../../game/notebook/notebook.ts';
import { objectivesOf } from '../../rules/events/objectives.ts';
import { TICK } from '../../space/math/time.ts';
import { reckon } from '../../ui/debrief/reckoning.ts';
import type { SaveActions, Screen } from '../../ui/screens/screen.ts';
import { describeWin, suggestName } from '../../ui/screens/wording.ts';
import { ELSEWHERE, missionAfter, siteLevelId } from '../page/address.ts';
import type { SaveManager } from '../saves/save-manager.ts';
import type { Session } from '../session/session.ts';
import type { Phase } from './phase.ts';

/** @param saveable The game that may be saved, if there is one. */
export function savesScreen(desk: SaveManager, actions: SaveActions, saveable: Session | undefined): Screen {
  const suggestion = saveable && suggestName(saveable.mission.name, saveable.game.tick * TICK);
  const { cards, trouble, durability } = desk;
  return { kind: 'saves', cards, trouble, warning: durability.warning, suggestion, actions };
}

function bestWin({ wins }: SaveManager, levelId: string): string | undefined {
  const win = wins.best(levelId);
  return win && describeWin(win);
}

export function screenOf(kind: Exclude<Phase, 'loading' | 'stopped'>, run: Session, desk: SaveManager): Screen {
  const { mission, game, rewinder } = run;
  switch (kind) {
    case 'editing':
      return { kind: 'blank' };
    case 'playing':
      return { kind, reading: run.read(), rewind: rewinder.reading };
    case 'notebook':
      return { kind, lines: linesOf(game.world, game.player) };
    case 'won':
    case 'lost':
      return {
        kind,
        mission,
        objectives: objectivesOf(game),
        reckon: () => reckon(game, mission.hud),
        canRewind: rewinder.canUndoLoss,
        next: kind === 'won' ? missionAfter(mission) : undefined,
      };
    default:
      return {
        kind,
        mission,
        objectives: objectivesOf(game),
        newest: desk.newest(kind === 'ready'),
        win: bestWin(desk, run.tracker.levelId),
        elsewhere: ELSEWHERE.map((each) => ({ ...each, aside: bestWin(desk, siteLevelId(each.level)) ?? each.aside })),
        difficulty: game.difficulty,
        reach: run.timeline.reach,
      };
  }
}
