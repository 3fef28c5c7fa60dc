import type { Screen } from '../../ui/screens/screen.ts';

export interface Question<Value> {
  readonly heading: string;
  readonly text: string;
  /** The screen adds "Cancel". */
  readonly answers: readonly { readonly value: Value; readonly text: string; readonly aside?: string }[];
}

/** Puts one question at a time to the player, in front of any other screen. */
export class Prompter {
  screen: Extract<Screen, { kind: 'prompt' }> | undefined;

  /** @param host `pause` stops play, if it is running. `show` draws the page's screen again. */
  constructor(private readonly host: { pause(): void; show(): void }) {}

  /** Gives nothing if the player cancels, or if another question or screen takes this one's place. */
  ask<Value>({ heading, text, answers }: Question<Value>): Promise<Value | undefined> {
    this.screen?.cancel();
    this.host.pause();
    return new Promise((resolve) => {
      const close = (value?: Value): void => {
        this.screen = undefined;
        this.host.show();
        resolve(value);
      };
      const choices = answers.map(({ value, ...words }) => ({ ...words, choose: () => close(value) }));
      this.screen = { kind: 'prompt', heading, text, choices, cancel: () => close() };
      this.host.show();
    });
  }
}
