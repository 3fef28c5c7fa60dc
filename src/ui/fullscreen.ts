import { useLayoutEffect, useState } from 'preact/hooks';
import { PAUSE_KEY } from './input/actions.ts';
import { keyboardApi } from './input/keyboard-api.ts';

interface Fullscreen {
  readonly isOn: boolean;
  /** The browser refused the last request. It does so for the pad, whose buttons are no user gesture. */
  readonly isRefused: boolean;
  readonly toggle: () => void;
}

async function toggleFullscreen(): Promise<void> {
  if (document.fullscreenElement) return document.exitFullscreen();
  await document.documentElement.requestFullscreen();
  // With this lock a press of Escape pauses, and only a long one leaves the full screen. The game does without it too.
  await keyboardApi()
    ?.lock?.([PAUSE_KEY])
    .catch(() => undefined);
}

/** Undefined where the browser or the embedding page forbids the full screen. */
export function useFullscreen(): Fullscreen | undefined {
  const [isOn, setOn] = useState(Boolean(document.fullscreenElement));
  const [isRefused, setRefused] = useState(false);
  useLayoutEffect(() => {
    const follow = (): void => {
      setOn(Boolean(document.fullscreenElement));
      setRefused(false);
    };
    document.addEventListener('fullscreenchange', follow);
    return (): void => document.removeEventListener('fullscreenchange', follow);
  }, []);
  const toggle = (): void => void toggleFullscreen().catch(() => setRefused(true));
  return document.fullscreenEnabled ? { isOn, isRefused, toggle } : undefined;
}
