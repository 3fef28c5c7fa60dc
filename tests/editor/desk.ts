import { disk } from '../../src/cli/disk.ts';
import { Model } from '../../src/content/edit/model.ts';
import { NoSuchFile } from '../../src/content/files.ts';
import { filesFrom } from '../../src/content/level/bundle.ts';
import { formatProblem } from '../../src/content/problems.ts';
import { Desk } from '../../src/tools/editor/desk/desk.ts';

/** The editor's files and model, over a disk that is an object of texts or bytes by path. */
export async function deskOver(files, main = 'level.json') {
  const read = async (path) => {
    if (files[path] === undefined) throw new NoSuchFile();
    return new Uint8Array(Buffer.from(files[path]));
  };
  const write = async (path, { before, text }) => {
    if (files[path]?.toString() !== before) return false;
    files[path] = text;
    return true;
  };
  const desk = new Desk({ key: '', main, files: filesFrom(disk.stock, read) });
  const bench = {
    desk,
    model: undefined,
    errors: [],
    text: (file = main) => desk.draft.texts.get(file),
    save: (insists = false) => desk.save(write, insists),
    async rebuild() {
      const { partial, problems } = await desk.load();
      bench.model = partial && new Model(partial);
      bench.errors = problems.filter(({ severity }) => severity === 'error').map(formatProblem);
    },
    /** Takes edits, or what `add`, `rename` and `duplicate` give. */
    async edit(plan) {
      const planned = plan(bench.model);
      desk.draft.edit('test', planned.edits ?? planned);
      await bench.rebuild();
    },
  };
  await desk.open();
  await bench.rebuild();
  return bench;
}

export const entity = (key) => ({ set: 'entities', key });
