import { linesOf } from '../game/notebook/notebook.ts';
import { objectivesOf } from '../rules/events/objectives.ts';
import { TICK } from '../space/time.ts';
import { reckon } from '../ui/debrief/reckoning.ts';
import type { SaveActions, Screen } from '../ui/screens/screen.ts';
import { suggestName } from '../ui/screens/wording.ts';
import { ELSEWHERE, missionAfter } from './address.ts';
import type { Phase } from './phase.ts';
import type { Playthrough } from './playthrough.ts';
import type { SaveDesk } from './saves/save-desk.ts';

/** @param saveable The game that may be saved, if there is one. */
export function savesScreen(desk: SaveDesk, actions: SaveActions, saveable: Playthrough | undefined): Screen {
  const suggestion = saveable && suggestName(saveable.mission.name, saveable.game.tick * TICK);
  return { kind: 'saves', cards: desk.cards, trouble: desk.trouble, suggestion, actions };
}

export function screenOf(kind: Exclude<Phase, 'loading' | 'stopped'>, run: Playthrough, desk: SaveDesk): Screen {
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
        newest: desk.newest,
        elsewhere: ELSEWHERE,
        difficulty: game.difficulty,
        reach: run.timeline.reach,
      };
  }
}
