import type { SoundSpec } from '../../content/art/sounds.ts';
import { catchAudioErrors } from '../playback/audio-errors.ts';
import { renderSoundSprite } from './sound-sprite.ts';
import type { SynthRequest, SynthResult } from './worker.ts';

/** The delay between two sounds that are synthesised on the main thread, which leaves time for the game's frames. */
const PAUSE_MS = 20;

/**
 * Synthesises sounds in a worker, or on the main thread if the worker fails. The shortest come first, because footsteps
 * are needed before bells. Never rejects.
 */
export async function synthesise(
  sounds: ReadonlyMap<string, SoundSpec>,
  signal: AbortSignal,
  onResult: (result: SynthResult) => void,
): Promise<void> {
  const pending = new Map([...sounds].toSorted(([, a], [, b]) => a.length - b.length));
  if (pending.size === 0 || signal.aborted) return;
  try {
    await runWorker([...pending], signal, (result) => {
      pending.delete(result.key);
      onResult(result);
    });
  } catch (error) {
    console.warn(`The sound worker failed, so the page makes the last ${pending.size} sounds itself.`, error);
    for (const [key, sound] of pending) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (signal.aborted) return;
      catchAudioErrors(() => onResult({ key, sprite: renderSoundSprite(sound, key) }));
    }
  }
}

/** Rejects if the worker is blocked, cannot be fetched, or throws. */
function runWorker(request: SynthRequest, signal: AbortSignal, onResult: (result: SynthResult) => void): Promise<void> {
  let worker: Worker | undefined;
  return new Promise<void>((resolve, reject) => {
    let left = request.length;
    worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data }: MessageEvent<SynthResult>) => {
      if (!signal.aborted) onResult(data);
      if (--left === 0) resolve();
    });
    for (const type of ['error', 'messageerror'])
      worker.addEventListener(type, (event) => {
        // Otherwise the error is raised again on the window.
        event.preventDefault();
        reject(new Error(event instanceof ErrorEvent ? event.message : type));
      });
    signal.addEventListener('abort', () => resolve());
    worker.postMessage(request);
  }).finally(() => worker?.terminate());
}
