// Runs in the browser: plays the counting house with its picture, sound and history, faster than the clock.
import { bundledFiles } from '../../../src/app/mods/bundled-files.ts';
import { Session } from '../../../src/app/session/session.ts';
import { loadLevel } from '../../../src/content/level/load-level.ts';
import { maskOf, quantiseLook } from '../../../src/game/core/command.ts';
import { TICK, toTicks } from '../../../src/space/math/time.ts';
import { raise } from '../../../src/space/math/vector.ts';
import { seededRandom } from '../../../src/view/util/random.ts';
import { vantageOf } from '../../tour/vantage.ts';

const TICKS_A_FRAME = toTicks(2);
/** The number of frames that the player spends in one place, before being healed and moved to the next. */
const FRAMES_PER_PLACE = 3;

const random = seededRandom(1);
let session: Session;
let frames = 0;

export async function start(): Promise<void> {
  const { value: mission } = await loadLevel(bundledFiles, 'levels/counting-house.json');
  const picture = document.querySelector('canvas');
  Object.assign(picture.style, { width: '160px', height: '90px' });
  const [prediction, tools] = [document.createElement('div'), document.createElement('div')];
  session = new Session(mission, 'benchmark', { picture, prediction, tools }, {});
  await Promise.all([session.prepare(), session.sound.prepareAll()]);
  // A model goes to the GPU when it is first seen, which would pass for a leak.
  for (const place of mission.terrain.rooms.all.filter(({ name }) => name)) {
    const { eye } = vantageOf(session.game, place);
    for (const yaw of [0, 120, 240]) session.view.draw({ blend: 1, seconds: TICK, eye, yaw, pitch: 0 });
  }
  session.setPlaying(true);
}

export const historyBytes = (): number => session.timeline.bytes;

/** The player runs about and uses things. If the mission is lost, the game is rewound. */
export async function play(seconds: number): Promise<void> {
  const { game, mission } = session;
  const places = mission.terrain.rooms.all.filter(({ name }) => name);
  for (let left = toTicks(seconds); left > 0; left -= TICKS_A_FRAME) {
    if (frames++ % FRAMES_PER_PLACE === 0) {
      const place = places[Math.floor(frames / FRAMES_PER_PLACE) % places.length];
      const { x, y, z } = raise(vantageOf(game, { ...place, view: undefined }).eye, -1.6);
      const effects = [
        { do: 'move', at: [x, y, z] },
        { do: 'damage', amount: -100 },
      ];
      session.tick({ buttons: 0, effects });
    }
    const buttons = maskOf((['forward', 'run', 'use', 'attack'] as const).filter(() => random() < 0.5));
    const look = quantiseLook(360 * random(), -10);
    for (let tick = 0; tick < TICKS_A_FRAME; tick++) session.tick({ buttons, look });
    if (session.decidedAt !== undefined) session.seek(session.decidedAt - TICKS_A_FRAME);
    session.draw({ ticks: TICKS_A_FRAME, blend: 1, seconds: TICKS_A_FRAME * TICK, realSeconds: TICK });
    // Yield to the event loop, because voices are released by their `ended` events.
    await new Promise((resolve) => setTimeout(resolve));
  }
}
