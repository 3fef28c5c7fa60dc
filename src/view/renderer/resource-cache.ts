interface Disposable {
  dispose(): void;
}

/**
 * Carries costly resources from one version of a level to the next. A key must include everything that its resource is
 * made from.
 */
export class ResourceCache {
  private inUse = new Map<string, Disposable>();
  private unused = new Map<string, Disposable>();

  getOrCreate<T extends Disposable>(key: unknown, make: () => T): T {
    const text = JSON.stringify(key);
    const resource = this.inUse.get(text) ?? this.unused.get(text) ?? make();
    this.unused.delete(text);
    this.inUse.set(text, resource);
    return resource as T;
  }

  /** Disposes of the resources that were not requested since the last sweep. Call this when a level has been built. */
  sweep(): void {
    for (const resource of this.unused.values()) resource.dispose();
    this.unused = this.inUse;
    this.inUse = new Map();
  }

  dispose(): void {
    this.sweep();
    this.sweep();
  }
}
