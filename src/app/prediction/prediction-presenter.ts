import type { Soundscape } from '../../audio/soundscape.ts';
import type { Mission } from '../../content/level/load-level.ts';
import { happeningTextsOf, type HappeningTexts } from '../../content/level/read-happenings.ts';
import { quantiseLook } from '../../game/core/command.ts';
import type { ReadonlyGame } from '../../game/core/readonly-game.ts';
import { TICKS_AHEAD, type Prediction } from '../../game/prediction/prediction.ts';
import type { Timeline } from '../../game/time/timeline.ts';
import { approach, wrapAngle } from '../../space/math/scalar.ts';
import type { LookAngles, PlayerInput } from '../../ui/input/player-input.ts';
import { showPredictionPanel, type PredictionPanelContent } from '../../ui/prediction/prediction-panel.tsx';
import { summarisePrediction } from '../../ui/prediction/prediction-summary.ts';
import { PREDICTION_SOUNDS } from '../../ui/stock-names.ts';
import type { View } from '../../view/view.ts';
import { bundledFiles } from '../mods/bundled-files.ts';
import { localServer } from '../mods/local-server.ts';
import type { Presenter } from '../session/presenter.ts';
import { PredictionClient } from './prediction-client.ts';

interface Dependencies {
  readonly mission: Mission;
  readonly game: ReadonlyGame;
  readonly timeline: Pick<Timeline, 'commandAt' | 'momentAt'>;
  readonly view: View;
  readonly controls: PlayerInput;
  readonly sound: Soundscape;
  /** The element in which the prediction's text is shown. */
  readonly root: HTMLElement;
}

/** Game seconds for each real second, once the prediction has faded in. */
const MIN_TIME_SCALE = 0.25;
/** Real seconds that the prediction takes to fade in or out. */
const FADE_SECONDS = 0.22;
/** An aim that turns more than this many degrees between two requests is still moving, and gets a short prediction. */
const MAX_STEADY_TURN = 0.5;

/** A short prediction ends too soon to show where people will walk, so it keeps their tracks from the previous one. */
function mergeTracks(previous: Prediction | undefined, latest: Prediction): Prediction {
  if (!previous || latest.ticks === TICKS_AHEAD) return latest;
  const missiles = latest.tracks.filter(({ kind }) => kind === 'missile');
  return { ...latest, tracks: [...missiles, ...previous.tracks.filter(({ kind }) => kind === 'figure')] };
}

/**
 * The look-ahead that players know as the glass. While its key is held, this slows time, requests one prediction after
 * another from the worker, and shows the latest as ghosts and text.
 */
export class PredictionPresenter implements Presenter {
  readonly client: PredictionClient;
  private readonly tenses: HappeningTexts;
  /** The state of one hold of the key. An answer that arrives after the release goes to the old object, unseen. */
  private hold: { prediction?: Prediction; aim?: LookAngles } | undefined;
  /** It outlasts the hold, so that it can fade out. */
  private shown: Prediction | undefined;
  /** How far the prediction has faded in, from 0 to 1. */
  private fade = 0;
  /** These two times are in real seconds. */
  private heldSince = 0;
  private drawnAt = 0;

  /** @param previous The previous session's client, which is reused unless it has failed. */
  constructor(
    private readonly parts: Dependencies,
    previous: PredictionClient | undefined,
  ) {
    this.client = previous && previous.failure === undefined ? previous : new PredictionClient();
    this.tenses = happeningTextsOf(parts.mission.catalogue);
  }

  /** Game seconds for each real second. Time is not slowed if the worker has failed. */
  get timeScale(): number {
    return this.client.failure === undefined ? 1 - (1 - MIN_TIME_SCALE) * this.fade : 1;
  }

  /** Makes the worker start to load the level. Play does not wait for it. */
  prepare(): void {
    const { bundle, origin } = this.parts.mission;
    this.client.loadLevel({ bundle, stock: bundledFiles.stock, plugins: localServer?.plugins ?? [] }, origin);
  }

  draw(): void {
    const { controls, sound, view, root } = this.parts;
    const now = performance.now() / 1000;
    const held = controls.holds('glass');
    if (held !== (this.hold !== undefined)) {
      sound.play(held ? PREDICTION_SOUNDS.raise : PREDICTION_SOUNDS.lower);
      this.hold = held ? {} : undefined;
      if (held) this.heldSince = now;
    }
    this.fade = approach(this.fade, Number(held), (now - this.drawnAt) / FADE_SECONDS);
    this.drawnAt = now;
    this.requestPrediction();
    if (this.hold || this.fade === 0)
      this.shown = this.client.failure === undefined ? this.hold?.prediction : undefined;
    view.prediction.show(this.shown, this.fade, now - this.heldSince);
    showPredictionPanel(root, this.hold && this.text());
  }

  /** Hides the prediction at once, with no fade and no sound. */
  hide(): void {
    this.hold = this.shown = undefined;
    this.fade = 0;
    this.parts.view.prediction.show(undefined, 0, 0);
    showPredictionPanel(this.parts.root, undefined);
  }

  dispose(): void {
    this.hide();
  }

  private requestPrediction(): void {
    const { hold, client } = this;
    const { game, timeline, controls } = this.parts;
    if (!hold || !client.ready) return;
    const { yaw, pitch } = controls.look;
    const turned = hold.aim ? Math.hypot(wrapAngle(yaw - hold.aim.yaw), pitch - hold.aim.pitch) : Infinity;
    const command = { buttons: timeline.commandAt(game.tick).buttons, look: quantiseLook(yaw, pitch) };
    hold.aim = { yaw, pitch };
    client.request(timeline.momentAt(game.tick), command, turned > MAX_STEADY_TURN, (prediction) => {
      hold.prediction = mergeTracks(hold.prediction, prediction);
    });
  }

  private text(): PredictionPanelContent {
    const { failure } = this.client;
    if (failure !== undefined)
      return { unavailableReason: `The glass has clouded over, and shows nothing. ${failure}` };
    return this.shown ? summarisePrediction(this.shown, this.tenses) : { unavailableReason: 'The smoke clears…' };
  }
}
