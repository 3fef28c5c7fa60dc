import { Document } from '../../../content/document.ts';
import type { Edit } from '../../../content/edit/edit.ts';
import type { EditorModel, LevelItem } from '../../../content/edit/editor-model.ts';
import { renameInDependents } from '../../../content/edit/rename-dependents.ts';
import { decodeUtf8, errorMessage, withoutBom } from '../../../content/files.ts';
import type { LevelOrigin } from '../host.ts';
import type { WorkingCopy } from './working-copy.ts';

/** A snapshot of the mod's JSON files, so that a rename reaches those that the level itself does not read. */
export class ModIndex {
  private texts = new Map<string, string>();
  /** An error message for each file that could not be read. */
  private failures: string[] = [];

  constructor(
    private readonly origin: LevelOrigin,
    private readonly workingCopy: WorkingCopy,
  ) {}

  async refresh(): Promise<void> {
    const texts = new Map<string, string>();
    const failures: string[] = [];
    const listed = await this.origin.listJson?.().catch((error: unknown) => {
      failures.push(`The mod's other files could not be listed: ${errorMessage(error)}`);
    });
    const read = async (file: string): Promise<void> => {
      try {
        texts.set(file, decodeUtf8(await this.origin.files.read(file)));
      } catch (error) {
        failures.push(`${file} was not updated: ${errorMessage(error)}`);
      }
    };
    await Promise.all(listed?.map(read) ?? []);
    [this.texts, this.failures] = [texts, failures.toSorted()];
  }

  /**
   * Returns the edits that a rename needs outside the level's own files, and opens those files in the draft. It fetches
   * nothing.
   */
  async rename(model: EditorModel, subject: LevelItem, name: string): Promise<{ edits: Edit[]; failures: string[] }> {
    const { origin, workingCopy } = this;
    const texts = new Map([...this.texts, ...workingCopy.draft.texts]);
    const documents = [...texts].map(([file, text]) => new Document(file, withoutBom(text)));
    const mod = { documents, folder: origin.folder, stock: origin.files.stock };
    const { edits, broken } = await renameInDependents(model, subject, name, mod);
    for (const [file, text] of this.texts)
      if (edits.some((edit) => edit.file === file)) workingCopy.track(file, text, text);
    return {
      edits,
      failures: [...this.failures, ...broken.map((file) => `${file} was not updated: it has a syntax error.`)],
    };
  }
}
