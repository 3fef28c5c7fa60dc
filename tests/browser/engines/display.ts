import { spawn } from 'node:child_process';
import { once } from 'node:events';

export interface Display {
  /** The environment of a program that is to open its windows there. */
  readonly env: Record<string, string>;
  close(): void;
}

/** Starts a virtual X display. Pointer lock needs a focused window, so it has a window manager. */
export async function openDisplay(): Promise<Display> {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x900x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(server, 'spawn');
  const [number] = await once(server.stdout, 'data');
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, GDK_BACKEND: 'x11' };
  // The window manager exits when its display does.
  await once(spawn('openbox', { env, stdio: 'ignore' }), 'spawn');
  return { env, close: () => void server.kill() };
}
