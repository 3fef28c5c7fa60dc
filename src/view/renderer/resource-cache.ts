interface Disposable {
  dispose(): void;
}

/** Carries what is costly to make from one version of a level to the next. A key must hold all that its thing is made from. */
export class ResourceCache {
  private taken = new Map<string, Disposable>();
  private spare = new Map<string, Disposable>();

  take<T extends Disposable>(key: unknown, make: () => T): T {
    const text = JSON.stringify(key);
    const thing = this.taken.get(text) ?? this.spare.get(text) ?? make();
    this.spare.delete(text);
    this.taken.set(text, thing);
    return thing as T;
  }

  /** Call it when a level has been built. It disposes of whatever that level did not take. */
  sweep(): void {
    for (const thing of this.spare.values()) thing.dispose();
    this.spare = this.taken;
    this.taken = new Map();
  }

  dispose(): void {
    this.sweep();
    this.sweep();
  }
}
