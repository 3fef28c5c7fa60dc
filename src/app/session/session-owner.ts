import type { Mission } from '../../content/level/load-level.ts';
import type { SavedGameState } from '../../content/save/state.ts';
import type { Difficulty } from '../../rules/globals.ts';
import type { Viewpoint } from '../../space/terrain/room.ts';
import type { PrepareProgress } from '../../view/view.ts';
import type { Page } from '../page/page.ts';
import { commandToKeepPlace, commandToStandUnder } from './place-player.ts';
import { Session } from './session.ts';
import { hasPlayer } from './viewpoint.ts';

/** Owns the current `Session`. No other class creates, replaces or disposes of one. */
export class SessionOwner {
  private session: Session;
  /** The number of level changes that are running or queued. */
  private pendingChanges = 0;
  private queue: Promise<unknown> = Promise.resolve();

  /** Creates the first session, which the caller must `prepare`. */
  constructor(
    private readonly page: Page,
    first: { readonly mission: Mission; readonly levelId: string; readonly difficulty: Difficulty },
    private readonly onFreePointer: (free: boolean) => void,
  ) {
    this.session = new Session(first.mission, first.levelId, page, { difficulty: first.difficulty, onFreePointer });
  }

  get current(): Session {
    return this.session;
  }

  /** Nothing may tick or draw while this is true. */
  get isChanging(): boolean {
    return this.pendingChanges > 0;
  }

  /** Runs a level change after those before it have ended. Call `open`, `reload` and `playtest` only inside one. */
  queueChange<T>(change: () => Promise<T>): Promise<T> {
    this.pendingChanges++;
    const result = this.queue.then(change).finally(() => this.pendingChanges--);
    this.queue = result;
    return result;
  }

  /** Starts another level, from its beginning or from a save. */
  open(mission: Mission, levelId: string, state: SavedGameState | undefined, progress: PrepareProgress): Promise<void> {
    const session = this.replace(mission, levelId);
    if (state) session.resume(state);
    return session.prepare(progress);
  }

  /**
   * Starts an edited version of the level. Returns false if the player's place was to be kept, but is now blocked.
   * @param onCreated Gets the new session before it is prepared, so that input in the meantime can go to it.
   */
  async reload(mission: Mission, keepsPlace: boolean, onCreated: (session: Session) => void): Promise<boolean> {
    const previous = this.session;
    const hadOverlay = previous.overlay.isOn;
    const session = this.replace(mission);
    const fits = !keepsPlace || carryPlayerOver(previous, session);
    session.tracker.reset(previous.tracker.isPlaytest);
    onCreated(session);
    await session.prepare();
    if (session.overlay.isOn !== hadOverlay) await session.overlay.toggle();
    return fits;
  }

  /** Starts a level with the player below a vantage, if one is given. Returns false if there is no room there. */
  async playtest(mission: Mission, vantage: Viewpoint | undefined): Promise<boolean> {
    const session = this.replace(mission);
    const fits = !vantage || placePlayerUnder(vantage, session);
    session.tracker.reset(true);
    await session.prepare();
    return fits;
  }

  private replace(mission: Mission, levelId = this.session.tracker.levelId): Session {
    const { view, game, prediction } = this.session;
    this.session.dispose();
    this.session = new Session(mission, levelId, this.page, {
      difficulty: game.difficulty,
      view,
      predictionClient: prediction.client,
      onFreePointer: this.onFreePointer,
    });
    return this.session;
  }
}

/** Gives the new session's player the old one's place, stance and held keys. Returns false if the place is blocked. */
function carryPlayerOver(from: Session, to: Session): boolean {
  const command = commandToKeepPlace(from.game, from.controls.look, to.game);
  if (command) to.tick(command);
  for (const code of from.controls.heldButtonKeys) to.controls.press(code);
  to.controls.syncAfterSeek();
  return command !== undefined || !hasPlayer(to.game) || !hasPlayer(from.game);
}

function placePlayerUnder(vantage: Viewpoint, session: Session): boolean {
  const command = commandToStandUnder(session.game, vantage);
  if (command) session.tick(command);
  session.controls.syncAfterSeek();
  return command !== undefined;
}
