import type { Screen } from '../../ui/screens/screen.ts';

/** A question for the player, with the answers to choose from. */
export interface PromptRequest<Value> {
  readonly heading: string;
  readonly text: string;
  /** The screen adds "Cancel". */
  readonly answers: readonly { readonly value: Value; readonly text: string; readonly aside?: string }[];
}

/** Shows the player one modal prompt at a time, in front of any other screen. */
export class Prompter {
  screen: Extract<Screen, { kind: 'prompt' }> | undefined;

  /** @param host `pause` stops play, if it is running. `show` draws the page's screen again. */
  constructor(private readonly host: { pause(): void; show(): void }) {}

  /** Resolves to `undefined` if the player cancels, or if another prompt or screen replaces this one. */
  ask<Value>({ heading, text, answers }: PromptRequest<Value>): Promise<Value | undefined> {
    this.screen?.cancel();
    this.host.pause();
    return new Promise((resolve) => {
      const close = (value?: Value): void => {
        this.screen = undefined;
        this.host.show();
        resolve(value);
      };
      const choices = answers.map(({ value, ...label }) => ({ ...label, choose: () => close(value) }));
      this.screen = { kind: 'prompt', heading, text, choices, cancel: () => close() };
      this.host.show();
    });
  }
}
