import { Howler } from 'howler';
import { bundledFiles } from '../../src/app/mods/bundled-files.ts';
import { Soundscape } from '../../src/audio/soundscape.ts';
import { loadLevel } from '../../src/content/level/load-level.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { eyesOf } from '../../src/game/core/eyes.ts';
import { Hum } from '../../src/game/core/presentation.ts';
import { Simulation } from '../../src/game/simulation.ts';

/** Levels in dB below full scale. */
export interface Heard {
  readonly left: number;
  readonly right: number;
  readonly both: number;
}

/** Seconds of the audio clock: for gains and the echo to settle, and then to fill an analyser. */
const LISTENING = 1.8;
const SAMPLES = 32_768;

let game: Simulation;
let sound: Soundscape;

/** Synthesises only the level's looping sounds, so that no ambience is measured with them. */
export async function start(): Promise<void> {
  const { value: mission, problems } = await loadLevel(bundledFiles, 'trial.json');
  if (!mission) throw new Error(problems.map(formatProblem).join('\n'));
  game = new Simulation(mission);
  const hummed = game.world.all(Hum).map((entity) => game.world.get(entity, Hum.sound));
  sound = new Soundscape(game, {
    ...mission.art,
    sounds: new Map([...mission.art.sounds].filter(([name]) => hummed.includes(name))),
  });
  await sound.prepareAll();
}

function attachAnalysers(): AnalyserNode[] {
  const splitter = new ChannelSplitterNode(Howler.ctx, { numberOfOutputs: 2 });
  Howler.masterGain.connect(splitter);
  return [0, 1].map(
    (channel) => splitter.connect(new AnalyserNode(Howler.ctx, { fftSize: SAMPLES }), channel) as AnalyserNode,
  );
}

export const context = (): AudioContext | undefined => Howler.ctx;

/** Plays a tick, and says whether a looping sound can be started. */
export function canPlay(): boolean {
  game.step();
  sound.setListener(eyesOf(game.world, game.player), 0, 0);
  sound.afterTick();
  sound.playLoop('level:hiss');
  const { isLoopPlaying } = sound;
  sound.playLoop();
  return isLoopPlaying;
}

/** Runs the effects, plays two seconds of the game, and measures what then goes to the loudspeakers. */
export async function hear(yaw: number, effects: unknown[] = []): Promise<Heard> {
  const analysers = attachAnalysers();
  for (let tick = 0; tick < 120; tick++) game.step({ buttons: 0, effects: tick === 0 ? effects : [] });
  for (const end = Howler.ctx.currentTime + LISTENING; Howler.ctx.currentTime < end;) {
    game.step();
    sound.setListener(eyesOf(game.world, game.player), yaw, 0);
    sound.afterTick();
    await new Promise((resolve) => setTimeout(resolve, 16));
  }
  const [left, right] = analysers.map((analyser) => {
    const samples = new Float32Array(SAMPLES);
    analyser.getFloatTimeDomainData(samples);
    return samples.reduce((sum, sample) => sum + sample * sample, 0) / SAMPLES;
  });
  return { left: 10 * Math.log10(left), right: 10 * Math.log10(right), both: 10 * Math.log10((left + right) / 2) };
}
