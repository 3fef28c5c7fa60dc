import { useLayoutEffect, useState } from 'preact/hooks';
import { PAUSE_KEY } from './input/actions.ts';
import { keyboardApi } from './input/keyboard-api.ts';

interface Fullscreen {
  readonly isOn: boolean;
  /**
   * Whether the browser refused the last request. It refuses requests from a gamepad, whose buttons are not user
   * gestures.
   */
  readonly isRefused: boolean;
  readonly toggle: () => void;
}

async function toggleFullscreen(): Promise<void> {
  if (document.fullscreenElement) return document.exitFullscreen();
  await document.documentElement.requestFullscreen();
  // With a keyboard lock, a press of Escape pauses, and only a long press leaves fullscreen. The lock is optional.
  await keyboardApi()
    ?.lock?.([PAUSE_KEY])
    .catch(() => undefined);
}

/** Tracks and toggles fullscreen. Returns undefined if the browser or the embedding page forbids it. */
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
