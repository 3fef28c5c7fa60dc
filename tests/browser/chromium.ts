import { execFileSync } from 'node:child_process';

/** Mesa's renderer through EGL is several times faster than the one built into Chromium. */
export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ??
    execFileSync('sh', ['-c', 'command -v chromium || command -v chromium-browser || command -v google-chrome'])
      .toString()
      .trim(),
  args: ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist', '--disable-background-networking'],
};
