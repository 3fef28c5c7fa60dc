import { BUTTONS } from '../../src/game/core/command.ts';

export function tap(device, ...codes: string[]): void {
  for (const code of codes) {
    device.press(code);
    device.release(code);
  }
}

/** The buttons that are down in each of the next ticks. */
export const ticksOf = (buttons, count: number): string[] =>
  Array.from({ length: count }, () => {
    const mask = buttons.nextMask();
    return BUTTONS.filter((_, bit) => mask & (1 << bit)).join();
  });
