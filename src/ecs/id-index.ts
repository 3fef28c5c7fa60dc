import { NOBODY, isType, type Entity } from './entity.ts';

/** A cache that maps each `Id` to its entity or type. An entity and a type may have the same id. */
export class IdIndex {
  private readonly entities = new Map<string, Entity>();
  private readonly types = new Map<string, Entity>();

  entity(id: string): Entity {
    return this.entities.get(id) ?? NOBODY;
  }

  type(name: string): Entity {
    return this.types.get(name) ?? NOBODY;
  }

  add(holder: Entity, id: string): void {
    (isType(holder) ? this.types : this.entities).set(id, holder);
  }

  forgetEntity(id: string): void {
    this.entities.delete(id);
  }

  clear(): void {
    this.entities.clear();
    this.types.clear();
  }
}
