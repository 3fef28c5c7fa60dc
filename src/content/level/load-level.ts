import { Moment, type World } from '../../ecs/index.ts';
import type { Level } from '../../game/core/level.ts';
import { EventDispatcher } from '../../rules/events/event-dispatcher.ts';
import type { JsonPath } from '../../rules/language/source-context.ts';
import { ENGINE_TYPES, type EngineTypes } from '../../rules/names.ts';
import { positionOf } from '../../space/placement.ts';
import type { Terrain } from '../../space/terrain/terrain.ts';
import type { Art } from '../art/art.ts';
import { readDocument, type Document, type ProblemFactory } from '../document.ts';
import type { Files } from '../files.ts';
import { hasErrors, sortProblems, withProblemLimit, type LoadResult, type Problem } from '../problems.ts';
import { Catalogue } from './catalogue.ts';
import { checkArtLimits } from './check-art-limits.ts';
import { declareWorld } from './declare.ts';
import { LevelFolder, type Bundle } from './folder.ts';
import { LEVEL_ARGS } from './level-keys.ts';
import { checkModelCollision, modelHullsFrom } from './model-collision.ts';
import { gatherVariables } from './own-variables.ts';
import { checkFormat, gatherParts } from './parts.ts';
import { placeGroups } from './place-groups.ts';
import { writeEntities, writeTypes } from './populate.ts';
import { readOverlays, readSigns } from './read-appearances.ts';
import { readArtFiles } from './read-art-files.ts';
import { readArt } from './read-art.ts';
import { readBehaviours } from './read-behaviours.ts';
import { readEvents } from './read-events.ts';
import { readHappenings } from './read-happenings.ts';
import { readHud, type HudLayout } from './read-hud.ts';
import { readKey } from './read-keys.ts';
import { readObjectives } from './read-objectives.ts';
import { readTerrain } from './read-terrain.ts';
import { TraitWriter } from './traits.ts';
import { createTypes } from './type-tree.ts';

/** A loaded level: the simulation's `Level`, with everything that presentation needs. */
export interface Mission extends Level {
  readonly name: string;
  readonly about: string;
  /** Whether it starts with the overlay on. */
  readonly overlay: boolean;
  readonly art: Art;
  readonly hud: HudLayout;
  readonly bundle: Bundle;
  /** Where each name is defined and used. */
  readonly catalogue: Catalogue;
}

export interface LoadedLevel extends LoadResult<Mission> {
  /** As much as could be built despite any errors. It can be inspected, but not played. */
  readonly partial?: Mission;
}

/** Reads a level with its libraries and art, checks it, and compiles it. */
export async function loadLevel(files: Files, file: string, blame?: ProblemFactory): Promise<LoadedLevel> {
  const { value: document, problems } = await readDocument(files, file, blame);
  return document ? buildLevel(files, document) : { value: undefined, problems };
}

/**
 * Like `loadLevel`, for a parsed document.
 * @param base The JSON path of the level, if it is written inside a scenario.
 */
export async function buildLevel(
  files: Files,
  document: Document,
  base: JsonPath = [],
  written = document.value,
): Promise<LoadedLevel> {
  const problems: Problem[] = [...document.problems];
  const keys = checkFormat(document, base, written, problems);
  const folder = new LevelFolder(files, document, base.length === 0 ? document.text : JSON.stringify(written));
  const mission = await withProblemLimit(async () => {
    const gathered = keys && (await gatherParts(folder, { document, base, keys }, problems));
    if (!gathered) return undefined;
    const catalogue = new Catalogue(gathered.parts, problems, gathered.whole);
    const { assembled, world } = assemble(catalogue, folder.bundle);
    const fileSeconds = await readArtFiles(catalogue, folder, assembled.art, problems);
    checkModelCollision(catalogue, assembled.art, world);
    if (!files.skipArtLimits) checkArtLimits(assembled, world, fileSeconds);
    return assembled;
  });
  return { value: hasErrors(problems) ? undefined : mission, partial: mission, problems: sortProblems(problems) };
}

function assemble(catalogue: Catalogue, bundle: Bundle): { assembled: Mission; world: World } {
  placeGroups(catalogue);
  gatherVariables(catalogue);
  const art = readArt(catalogue);
  const terrain = readTerrain(catalogue, art);
  const world = declareWorld(catalogue);
  createTypes(catalogue, world);
  const types = Object.fromEntries(
    ENGINE_TYPES.map((name) => [name, catalogue.stockScope.type(name).entity]),
  ) as EngineTypes;
  const behaviours = readBehaviours(catalogue);
  const traits = new TraitWriter(world, types);
  writeTypes(catalogue, world, traits);
  const overlays = readOverlays(catalogue, world);
  const signs = readSigns(catalogue, world);
  const listeners = new EventDispatcher();
  readHappenings(catalogue, listeners);
  readEvents(catalogue, listeners);
  const objectives = readObjectives(catalogue);
  writeEntities(catalogue, world, traits, terrain);
  checkStarts(catalogue, world, terrain, types);

  const level = catalogue.parts[catalogue.parts.length - 1];
  const top = { keys: level.keys, site: catalogue.siteOf(level) };
  const assembled: Mission = {
    name: readKey(top, 'name', LEVEL_ARGS.name) ?? '',
    about: readKey(top, 'about', LEVEL_ARGS.about) ?? '',
    overlay: readKey(top, 'overlay', LEVEL_ARGS.overlay) ?? false,
    art,
    terrain,
    declarations: { properties: world.properties, flavors: world.flavors },
    origin: Moment.first(world.snapshot()),
    hud: readHud(catalogue),
    bundle,
    catalogue,
    rules: {
      types,
      receptrons: traits.receptrons,
      sources: traits.sources,
      behaviours,
      overlays,
      stimulusCues: signs,
      listeners,
      objectives,
      scopes: catalogue.scopes,
    },
    scope: catalogue.levelScope,
    surfaces: art.materials,
    modelHulls: modelHullsFrom(art),
  };
  return { assembled, world };
}

function checkStarts(catalogue: Catalogue, world: World, terrain: Terrain, types: EngineTypes): void {
  const starts = catalogue.definitions('entities').filter(({ key }) => world.is(world.named(key), types.PlayerStart));
  for (const start of starts) {
    if (start !== starts[0])
      catalogue.warn(start, `The player starts at "${starts[0].name}", the first by id, and not here.`);
    else if (!catalogue.hasErrors && !terrain.rooms.at(positionOf(world, world.named(start.key)))) {
      catalogue.warn(start, 'This start is outside every room, so the player could not move.');
    }
  }
}
