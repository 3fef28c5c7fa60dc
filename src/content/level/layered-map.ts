/**
 * A read-only map in which `over` shadows `under`. It copies entries only when iterated, since each of thousands of
 * placements has one.
 */
export class LayeredMap implements ReadonlyMap<string, string> {
  constructor(
    private readonly over: ReadonlyMap<string, string>,
    private readonly under: ReadonlyMap<string, string>,
  ) {}

  get size(): number {
    return this.merged().size;
  }

  get(name: string): string | undefined {
    return this.over.get(name) ?? this.under.get(name);
  }

  has(name: string): boolean {
    return this.over.has(name) || this.under.has(name);
  }

  keys(): MapIterator<string> {
    return this.merged().keys();
  }

  values(): MapIterator<string> {
    return this.merged().values();
  }

  entries(): MapIterator<[string, string]> {
    return this.merged().entries();
  }

  [Symbol.iterator](): MapIterator<[string, string]> {
    return this.entries();
  }

  forEach(visit: (key: string, name: string, names: ReadonlyMap<string, string>) => void): void {
    this.merged().forEach(visit);
  }

  private merged(): Map<string, string> {
    return new Map([...this.under, ...this.over]);
  }
}
