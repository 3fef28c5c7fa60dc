import type { SoundSpec } from '../../content/art/sounds.ts';
import { contain } from '../playback/contain.ts';
import { renderReel } from './reel.ts';
import type { Made, Order } from './worker.ts';

/** Milliseconds left to the game between two sounds that are made on the main thread. */
const PAUSE_MS = 20;

/** Makes the sounds, shortest first, since steps are needed before bells. It never rejects. */
export async function synthesise(
  sounds: ReadonlyMap<string, SoundSpec>,
  signal: AbortSignal,
  onMade: (made: Made) => void,
): Promise<void> {
  const pending = new Map([...sounds].toSorted(([, a], [, b]) => a.length - b.length));
  if (pending.size === 0 || signal.aborted) return;
  try {
    await runWorker([...pending], signal, (made) => {
      pending.delete(made.key);
      onMade(made);
    });
  } catch (error) {
    console.warn(`The sound worker failed, so the page makes the last ${pending.size} sounds itself.`, error);
    for (const [key, sound] of pending) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (signal.aborted) return;
      contain(() => onMade({ key, reel: renderReel(sound, key) }));
    }
  }
}

/** Rejects if the worker is forbidden, cannot be fetched, or throws. */
function runWorker(order: Order, signal: AbortSignal, onMade: (made: Made) => void): Promise<void> {
  let worker: Worker | undefined;
  return new Promise<void>((resolve, reject) => {
    let left = order.length;
    worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data }: MessageEvent<Made>) => {
      if (!signal.aborted) onMade(data);
      if (--left === 0) resolve();
    });
    for (const type of ['error', 'messageerror'])
      worker.addEventListener(type, (event) => {
        // Otherwise the error is raised again on the window.
        event.preventDefault();
        reject(new Error(event instanceof ErrorEvent ? event.message : type));
      });
    signal.addEventListener('abort', () => resolve());
    worker.postMessage(order);
  }).finally(() => worker?.terminate());
}
