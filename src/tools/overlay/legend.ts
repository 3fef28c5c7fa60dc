import type { OverlayLayer } from './layers/layer.ts';

const FOLD = 'engine links';

export interface LegendRow {
  readonly id: string;
  readonly name: string;
  readonly group: OverlayLayer['group'];
  /** Undefined for the row that expands the engine's links. */
  readonly colour: string | undefined;
  readonly count: number;
  readonly on: boolean;
  readonly current: boolean;
}

const idOf = ({ group, name }: OverlayLayer): string => `${group}: ${name}`;

/**
 * Tracks which layers are on, and which row has the cursor. Both are keyed by name, because rows come and go with
 * links.
 */
export class Legend {
  private readonly overrides = new Map<string, boolean>();
  private cursor = '';

  isOn(layer: OverlayLayer): boolean {
    return this.overrides.get(idOf(layer)) ?? layer.onByDefault;
  }

  rows(layers: readonly OverlayLayer[]): LegendRow[] {
    const row = (layer: OverlayLayer): Omit<LegendRow, 'current'> => {
      const { name, group, colour } = layer;
      return { id: idOf(layer), name, group, colour, count: layer.count(), on: this.isOn(layer) };
    };
    const folded = layers.filter(({ group }) => group === FOLD);
    const unfolded = this.overrides.get(FOLD) ?? false;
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

  /** Toggles a row, and moves the cursor to it. */
  toggle(row: LegendRow | undefined): void {
    if (!row) return;
    this.overrides.set(row.id, !row.on);
    this.cursor = row.id;
  }
}
