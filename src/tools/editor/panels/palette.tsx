import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { asRecord } from '../../../content/edit/edit.ts';
import { isSameItem, type EditorModel } from '../../../content/edit/editor-model.ts';
import { BRUSH_MODES } from '../../../content/edit/ground-edits.ts';
import { writableFlavors } from '../../../content/edit/linking.ts';
import { NEW_ROOM_SHAPES, NEW_SHAPES, NEW_SOLID_SHAPES } from '../../../content/edit/new-shapes.ts';
import { colourOfName, colourOfStimulus } from '../../drawing/palette.ts';
import { namesIn } from '../../forms.ts';
import type { ToolOptions } from '../workspace.ts';
import type { EditorPanelProps } from './parts.tsx';
import { SearchBox, matchesSearch } from './search.tsx';

/** One choice in the palette, with the tool options that it sets. */
interface Swatch {
  readonly name: string;
  readonly help: string;
  readonly colour?: string;
  readonly isChosen: boolean;
  readonly options: Partial<ToolOptions>;
}

const BRUSH_HELP = {
  raise: 'by Depth in each stroke',
  lower: 'by Depth in each stroke',
  smooth: 'evens out bumps',
  flatten: 'to the height where the stroke starts',
};

function swatchesOf(model: EditorModel, options: ToolOptions): Swatch[] {
  const { scope, art } = model.mission;
  const from = (
    set: string,
    make: (name: string, key: string) => Omit<Swatch, 'name' | 'help'>,
    root?: string,
  ): Swatch[] =>
    namesIn(scope, set, root ? [root] : []).flatMap((name) => {
      const key = scope.keys(set).get(name) ?? name;
      const { about, is } = asRecord(model.definitionOf({ set, key })?.written);
      const help = [set === 'groups' ? 'group' : is, about].filter((each) => typeof each === 'string').join(' · ');
      return name === root ? [] : [{ name, help, ...make(name, key) }];
    });
  const stamps = (set: string, root?: string): Swatch[] =>
    from(
      set,
      (_, key) => ({ isChosen: isSameItem(options.stamp, { set, key }), options: { stamp: { set, key } } }),
      root,
    );
  const colourOf = (material: string | undefined): string | undefined => art.materials.get(material ?? '')?.colour;
  switch (options.tool) {
    case 'Room':
      return from('styles', (style, key) => ({
        colour: colourOf(art.styles.get(key)?.walls),
        isChosen: style === options.style,
        options: { style },
      }));
    case 'Solid':
      return NEW_SOLID_SHAPES.map((solidShape) => ({
        name: solidShape,
        help: NEW_SHAPES[solidShape].help,
        isChosen: solidShape === options.solidShape,
        options: { solidShape },
      }));
    case 'Sculpt':
      return BRUSH_MODES.map((brush) => ({
        name: brush,
        help: BRUSH_HELP[brush],
        isChosen: brush === options.brush,
        options: { brush },
      }));
    case 'Paint':
      return from('materials', (material, key) => ({
        colour: colourOf(key),
        isChosen: material === options.material,
        options: { material },
      }));
    case 'Link':
      return [...writableFlavors(model)]
        .map(([flavor, { help }]) => ({
          name: flavor,
          help,
          colour: colourOfName(flavor),
          isChosen: flavor === options.flavor,
          options: { flavor },
        }))
        .toSorted((a, b) => a.name.localeCompare(b.name));
    case 'Try':
      return from(
        'types',
        (stimulus, key) => ({
          colour: colourOfStimulus(model.world, model.world.type(key)),
          isChosen: stimulus === options.stimulus,
          options: { stimulus },
        }),
        'Stimulus',
      );
    default:
      return [...stamps('types', 'Object'), ...stamps('groups')]
        .map((swatch) => ({ ...swatch, options: { ...swatch.options, tool: 'Place' as const } }))
        .toSorted((a, b) => a.name.localeCompare(b.name));
  }
}

/** Lists the active tool's choices. Names that begin with the search come first, and Enter takes the first. */
export function Palette({ workspace, model }: EditorPanelProps): JSX.Element {
  const [search, setSearch] = useState('');
  const rank = ({ name }: Swatch): number =>
    name.toLowerCase().startsWith(search.toLowerCase()) ? 0 : matchesSearch(search, name) ? 1 : 2;
  const swatches = swatchesOf(model, workspace.options)
    .filter(({ name, help }) => matchesSearch(search, `${name} ${help}`))
    .toSorted((a, b) => rank(a) - rank(b));
  return (
    <>
      {workspace.options.tool === 'Room' && (
        <div class="chips" role="group" aria-label="Shape">
          {NEW_ROOM_SHAPES.map((roomShape) => (
            <button
              type="button"
              key={roomShape}
              title={NEW_SHAPES[roomShape].help}
              aria-pressed={roomShape === workspace.options.roomShape}
              onClick={() => workspace.setOptions({ roomShape })}
            >
              {roomShape}
            </button>
          ))}
        </div>
      )}
      <SearchBox text={search} change={setSearch} accept={() => workspace.setOptions(swatches.at(0)?.options ?? {})} />
      <div class="listing">
        {swatches.map(({ name, help, colour, isChosen, options }) => (
          <button
            type="button"
            key={name + help}
            title={help}
            aria-label={name}
            aria-pressed={isChosen}
            onClick={() => workspace.setOptions(options)}
          >
            {colour && <i class="dab" style={{ background: colour }} />}
            {name} <small>{help.replaceAll('`', '')}</small>
          </button>
        ))}
        {swatches.length === 0 && <p class="help">Nothing matches the search.</p>}
      </div>
    </>
  );
}
