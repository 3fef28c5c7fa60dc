import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const started = [];
/** Stands in for the user's data folder, until `stopServing`. */
let data: string | undefined;

/** Starts a command that serves the game, and gives the address that it prints. */
export function serve(command, args, cwd?): Promise<string> {
  data ??= mkdtempSync(join(tmpdir(), 'lampblack-data-'));
  // The child gets its own process group, so that stopping it also stops what npm started.
  const child = spawn(command, args, { cwd, detached: true, env: { ...process.env, LAMPBLACK_DATA: data } });
  started.push(child);
  return new Promise((resolve, reject) => {
    let printed = '';
    const read = (piece) => {
      const address = /http:\/\/127\.0\.0\.1:\d+\//.exec((printed += piece));
      if (address) resolve(address[0]);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('exit', () => reject(new Error(printed)));
  });
}

export function stopServing() {
  for (const child of started.splice(0)) if (child.exitCode === null) process.kill(-child.pid);
  if (data) rmSync(data, { recursive: true, force: true });
  data = undefined;
}
