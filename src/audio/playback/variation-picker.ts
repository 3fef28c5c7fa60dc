/** Chooses among the variations of each sound, never the same one twice running. */
export class VariationPicker {
  private readonly last = new Map<string, number>();

  next(key: string, count: number): number {
    const last = this.last.get(key) ?? Math.floor(Math.random() * count);
    const take = (last + 1 + Math.floor(Math.random() * (count - 1))) % count;
    this.last.set(key, take);
    return take;
  }
}
