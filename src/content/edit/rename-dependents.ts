// Carries a rename into files that depend on the level: its scenarios, and other levels that share one of its libraries.
import { compileEffect } from '../../rules/language/compile-effect.ts';
import { SourceContext, type NameUse } from '../../rules/language/source-context.ts';
import type { Document } from '../document.ts';
import { NoSuchFileError, type Files } from '../files.ts';
import { filesFrom } from '../level/bundle.ts';
import { pathWithin } from '../level/folder.ts';
import { buildLevel, type Mission } from '../level/load-level.ts';
import { foldPath, matchName } from '../paths.ts';
import { isScenario } from '../scenario/scenario.ts';
import { compileStep } from '../scenario/steps.ts';
import { asArray, asRecord, valueAt, type Edit } from './edit.ts';
import { nameOfItem, type EditorModel, type LevelItem } from './editor-model.ts';
import { deepestFirst, refersTo, renameAt } from './item-edits.ts';

export interface ModFiles {
  /** Every JSON file, named by its path from the level's folder. */
  readonly documents: readonly Document[];
  /** The level's folder within the mod: empty, or ending in a slash. */
  readonly folder: string;
  readonly stock: Files['stock'];
}

interface Reference extends NameUse {
  readonly document: Document;
}

/**
 * The edits that carry a rename into dependent files. `broken` lists the files that contain the old name, but cannot be
 * edited safely because of a syntax error.
 */
export async function renameInDependents(
  model: EditorModel,
  item: LevelItem,
  name: string,
  mod: ModFiles,
): Promise<{ edits: Edit[]; broken: string[] }> {
  const ownFiles = new Set(
    model.catalogue.parts.flatMap(({ kind, pathInFolder }) => (kind === 'stock' ? [] : foldPath(pathInFolder))),
  );
  // A level may spell a library's path in another letter case than the listing does.
  const isOwn = (file: string): boolean => ownFiles.has(foldPath(file));
  const others = mod.documents.filter(({ file }) => !isOwn(file));
  const references: Reference[] = [];
  const levels = new DependentLevels(model, item, mod);
  for (const document of others) {
    const level = await levels.playedBy(document);
    if (level && level !== model.mission) references.push(...referencesInLevel(level));
    if (level && isScenario(document)) references.push(...referencesInSteps(document, level));
  }
  const edits = new Map<string, Edit>();
  const isToItem = refersTo(model, item);
  for (const reference of references.filter(isToItem)) {
    const { document, path, atKey } = reference;
    const file = levels.pathOf(document);
    if (isOwn(file) || document.problems.length > 0) continue;
    for (const edit of renameAt(file, document.value, reference, item, name))
      edits.set(JSON.stringify([file, path, atKey]), edit);
  }
  const broken = others.filter(({ problems, text }) => problems.length > 0 && text.includes(nameOfItem(item)));
  return { edits: deepestFirst([...edits.values()]), broken: broken.map(({ file }) => file) };
}

/** Finds the levels that see the subject's definition. Each is built once, from the mod's JSON alone. */
class DependentLevels {
  private readonly byPath: ReadonlyMap<string, Document>;
  private readonly built = new Map<Document, Promise<Mission | undefined>>();
  private readonly files: Files;

  constructor(
    private readonly model: EditorModel,
    private readonly item: LevelItem,
    private readonly mod: ModFiles,
  ) {
    this.byPath = new Map(mod.documents.map((document) => [this.inMod(document.file), document]));
    const read = async (file: string): Promise<Uint8Array> => {
      const document = this.find(file);
      if (!document) throw new NoSuchFileError();
      return new TextEncoder().encode(document.text);
    };
    this.files = { ...filesFrom(mod.stock, read), resolve: (from, relative) => from.replace(/[^/]*$/, '') + relative };
  }

  /** The path under which the editor knows a file that a dependent level has read. */
  pathOf({ file }: Document): string {
    return this.find(file)?.file ?? file;
  }

  /** The level that a file is, or that a scenario plays, if it can refer to the subject. */
  async playedBy(document: Document): Promise<Mission | undefined> {
    const { level, files } = asRecord(document.value);
    // A recording carries its own copy of the level.
    if (files !== undefined) return undefined;
    const named = typeof level === 'string' && this.find(this.files.resolve(document.file, level));
    if (named === undefined) return undefined;
    const source = named || document;
    if (source.file === this.model.main) return this.model.mission;
    const built = this.built.get(source) ?? this.build(source);
    this.built.set(source, built);
    return built;
  }

  private async build(document: Document): Promise<Mission | undefined> {
    const home = this.model.definitionOf(this.item)?.part.pathInFolder;
    const base = isScenario(document) ? ['level'] : [];
    const written = valueAt(document.value, base);
    if (asRecord(written).use === undefined || home === this.model.main) return undefined;
    const { partial } = await buildLevel(this.files, document, base, written);
    const definition = partial?.catalogue.find(this.item.set, this.item.key);
    return definition && home && foldPath(this.pathOf(definition.part.document)) === foldPath(home)
      ? partial
      : undefined;
  }

  private find(file: string): Document | undefined {
    const path = this.inMod(file);
    return this.byPath.get(path) ?? this.byPath.get(matchName(path, [...this.byPath.keys()]) ?? path);
  }

  private inMod(file: string): string {
    return pathWithin(this.mod.folder + this.model.main, file) ?? file;
  }
}

function referencesInLevel({ catalogue }: Mission): Reference[] {
  return catalogue.references.map(({ part: { document, base }, ...naming }) => ({
    ...naming,
    document,
    path: [...base, ...naming.path],
  }));
}

/** Finds references by compiling the steps, so that text which merely equals a name is not matched. */
function referencesInSteps(document: Document, level: Mission): Reference[] {
  const references: Reference[] = [];
  const ignoreError = (): void => undefined;
  const steps = new SourceContext(level.scope, ignoreError, ['steps'], (naming) =>
    references.push({ ...naming, document }),
  );
  for (const [index, step] of asArray(asRecord(document.value).steps).entries()) {
    steps.attempt(() => compileStep(step, steps.at(index)));
    // The effects in a replay are compiled only as they are played.
    for (const [row, cells] of asArray(asRecord(step).replay).entries())
      for (const [column, cell] of asArray(cells).entries())
        for (const [place, effect] of asArray(asRecord(cell).effects).entries())
          steps.attempt(() => compileEffect(effect, steps.at(index, 'replay', row, column, 'effects', place)));
  }
  return references;
}
