import type { Layer } from './layers/layer.ts';

const FOLD = 'engine links';

export interface LegendRow {
  readonly id: string;
  readonly name: string;
  readonly group: Layer['group'];
  /** None for the row that unfolds the engine's own links. */
  readonly colour: string | undefined;
  readonly count: number;
  readonly on: boolean;
  readonly current: boolean;
}

const idOf = ({ group, name }: Layer): string => `${group}: ${name}`;

/** Which layers are on, and which row the keys act on. Rows come and go with the links, so both go by name. */
export class Legend {
  private readonly chosen = new Map<string, boolean>();
  private cursor = '';

  isOn(layer: Layer): boolean {
    return this.chosen.get(idOf(layer)) ?? layer.onByDefault;
  }

  rows(layers: readonly Layer[]): LegendRow[] {
    const row = (layer: Layer): Omit<LegendRow, 'current'> => {
      const { name, group, colour } = layer;
      return { id: idOf(layer), name, group, colour, count: layer.count(), on: this.isOn(layer) };
    };
    const folded = layers.filter(({ group }) => group === FOLD);
    const unfolded = this.chosen.get(FOLD) ?? false;
    const rows = [
      ...layers.filter(({ group }) => group !== FOLD).map(row),
      { id: FOLD, name: FOLD, group: FOLD, colour: undefined, count: folded.length, on: unfolded } as const,
      ...folded.filter((layer) => unfolded || this.isOn(layer)).map(row),
    ];
    const at = Math.max(
      0,
      rows.findIndex(({ id }) => id === this.cursor),
    );
    return rows.map((each, index) => ({ ...each, current: index === at }));
  }

  move(rows: readonly LegendRow[], step: 1 | -1): void {
    this.cursor = rows.at((rows.findIndex(({ current }) => current) + step) % rows.length)?.id ?? '';
  }

  /** Switches a row, and makes it the current one. */
  toggle(row: LegendRow | undefined): void {
    if (!row) return;
    this.chosen.set(row.id, !row.on);
    this.cursor = row.id;
  }
}
