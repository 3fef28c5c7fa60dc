import { base64 } from '@scure/base';
import type { Command } from '../../game/core/command.ts';
import type { Timeline } from '../../game/time/timeline.ts';
import { Globals, globalsOf } from '../../rules/globals.ts';
import { decodeUtf8 } from '../files.ts';
import type { Mission } from '../level/load-level.ts';
import { FILE_FORMAT } from '../level/parts.ts';
import { encodeSave } from '../save/envelope.ts';

/** A row of a `replay` step. The look angles are omitted if they have not changed. */
function rowOf(ticks: number, { buttons, look, ...others }: Command, before: Command | undefined): unknown[] {
  const turned = look?.yaw !== before?.look?.yaw || look?.pitch !== before?.look?.pitch;
  const head = turned ? [look ? [look.yaw, look.pitch] : null] : [];
  return [ticks, buttons, ...head, ...(Object.values(others).some((each) => each !== undefined) ? [others] : [])];
}

/** Run-length encodes commands as the rows of a `replay` step. */
function rowsOf(commands: readonly Command[]): string[] {
  const written = commands.map((command) => JSON.stringify(command));
  const rows: string[] = [];
  for (let start = 0, end = 0; start < commands.length; start = end) {
    while (written[end] === written[start]) end++;
    rows.push(JSON.stringify(rowOf(end - start, commands[start], commands[start - 1])));
  }
  return rows;
}

/** A `replay` step up to each checkpoint, followed by a `hash` step. */
function stepsOf(timeline: Timeline): string[] {
  const { from, began, commands } = timeline;
  const steps: string[] = [];
  // The runner plays the first tick itself when a scenario starts from the beginning of a level.
  let start = from ? 0 : 1;
  for (let end = start; end <= commands.length; end++) {
    const hash = timeline.checkpointAt(began + end);
    if (hash === undefined) continue;
    const rows = rowsOf(commands.slice(start, end));
    if (rows.length > 0) steps.push(`{ "replay": [\n      ${rows.join(',\n      ')}\n    ] }`);
    steps.push(`{ "hash": "${hash}" }`);
    start = end;
  }
  return steps;
}

/** Writes a scenario that replays the game up to its current tick. The level is embedded, so it is a single file. */
export function writeRecording({ name, bundle }: Mission, timeline: Timeline): string {
  const { game, from } = timeline;
  const { seed, difficulty } = game.world.read(globalsOf(game.world), Globals);
  const content = (path: string, bytes: Uint8Array): unknown =>
    path.endsWith('.json') ? decodeUtf8(bytes) : { base64: base64.encode(bytes) };
  const keys = {
    format: FILE_FORMAT,
    about: `A recording of ${name || bundle.main}. It ends with ticks=${game.tick} hash=${game.hash()}`,
    level: bundle.main,
    ...(from ? { from: base64.encode(encodeSave(from)) } : { seed, difficulty }),
    files: Object.fromEntries([...bundle.files].map(([path, bytes]) => [path, content(path, bytes)])),
  };
  return `${JSON.stringify(keys, null, 2).slice(0, -2)},\n  "steps": [\n    ${stepsOf(timeline).join(',\n    ')}\n  ]\n}\n`;
}
