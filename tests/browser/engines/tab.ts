/** The size of the page, in CSS pixels. */
export const VIEWPORT = { width: 640, height: 360 };

/** A timeout in milliseconds. A software renderer can block the page for a long time while it compiles shaders. */
export const TIMEOUT = 180_000;

/** One page in a browser of its own. It offers only what every engine's driver can do. */
export interface Tab {
  goto(url: string): Promise<unknown>;
  /** Runs a function in the page and awaits it. The argument and the result must be JSON. */
  evaluate<Result, Argument = undefined>(
    script: (argument: Argument) => Result | Promise<Result>,
    argument?: Argument,
  ): Promise<Result>;
  moveMouse(x: number, y: number): Promise<void>;
  click(x: number, y: number): Promise<void>;
  /** @param key A value of `KeyboardEvent.key`, such as `w`, `Escape` or `F5`. */
  keyDown(key: string): Promise<void>;
  keyUp(key: string): Promise<void>;
  /** A PNG of the page. */
  screenshot(): Promise<Buffer>;
  /** Ends the browser and all that was started for it. */
  close(): Promise<void>;
}
