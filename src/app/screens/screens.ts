import { notebookLinesOf } from '../../game/notebook/notebook.ts';
import { objectivesOf } from '../../rules/events/objectives.ts';
import { TICK } from '../../space/math/time.ts';
import { buildDebrief } from '../../ui/debrief/debrief-data.ts';
import type { SaveActions, Screen } from '../../ui/screens/screen.ts';
import { describeWin, suggestName } from '../../ui/screens/wording.ts';
import { OTHER_LEVELS, missionAfter, siteLevelId } from '../page/address.ts';
import type { SaveManager } from '../saves/save-manager.ts';
import type { Session } from '../session/session.ts';
import type { Phase } from './phase.ts';

/** @param saveable The game that may be saved, if there is one. */
export function savesScreen(saves: SaveManager, actions: SaveActions, saveable: Session | undefined): Screen {
  const suggestion = saveable && suggestName(saveable.mission.name, saveable.game.tick * TICK);
  const { cards, listError, durability } = saves;
  return { kind: 'saves', cards, error: listError, warning: durability.warning, suggestion, actions };
}

function bestWin({ wins }: SaveManager, levelId: string): string | undefined {
  const win = wins.best(levelId);
  return win && describeWin(win);
}

/** Gathers the data that the UI needs to show the screen of a phase. */
export function screenOf(kind: Exclude<Phase, 'loading' | 'stopped'>, session: Session, saves: SaveManager): Screen {
  const { mission, game } = session;
  switch (kind) {
    case 'editing':
      return { kind: 'blank' };
    case 'playing':
      return { kind, hud: session.readHud(), rewind: session.rewindStatus };
    case 'notebook':
      return { kind, lines: notebookLinesOf(game.world, game.player) };
    case 'won':
    case 'lost':
      return {
        kind,
        mission,
        objectives: objectivesOf(game),
        buildDebrief: () => buildDebrief(game, mission.hud),
        canRewind: session.canUndoLoss,
        next: kind === 'won' ? missionAfter(mission) : undefined,
      };
    default:
      return {
        kind,
        mission,
        objectives: objectivesOf(game),
        newest: saves.newest(kind === 'ready'),
        win: bestWin(saves, session.tracker.levelId),
        otherLevels: OTHER_LEVELS.map((each) => ({
          ...each,
          aside: bestWin(saves, siteLevelId(each.level)) ?? each.aside,
        })),
        difficulty: game.difficulty,
        rewindSeconds: session.timeline.reach,
      };
  }
}
