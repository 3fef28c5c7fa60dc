import { spawn } from 'node:child_process';

const started = [];

/** Starts a command that serves the game, and gives the address that it prints. */
export function serve(command, args, cwd?): Promise<string> {
  // A group of its own, so that what npm starts for it ends with it.
  const child = spawn(command, args, { cwd, detached: true });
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
}
