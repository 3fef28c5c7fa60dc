import { Id } from './core.ts';
import { isType, type Entity } from './entity.ts';
import type { Value } from './fields.ts';
import { CUT, PRESENT } from './marks.ts';
import type { World } from './world.ts';

/** A non-cryptographic 64-bit hash, made of two 32-bit multiply-and-rotate lanes. */
class Digest {
  private low = 0x2545f491;
  private high = 0x6c8e9cf5;
  private readonly bytes = new DataView(new ArrayBuffer(8));

  add(value: Value): void {
    if (typeof value === 'string') {
      this.mix(value.length);
      for (let index = 0; index < value.length; index++) this.mix(value.charCodeAt(index));
    } else {
      this.bytes.setFloat64(0, Number(value));
      this.mix(this.bytes.getInt32(0));
      this.mix(this.bytes.getInt32(4));
    }
  }

  hex(): string {
    return [this.high, this.low].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
  }

  private mix(word: number): void {
    const low = Math.imul(this.low ^ word, 0x9e3779b1);
    const high = Math.imul(this.high + word, 0x85ebca77);
    this.low = ((low << 13) | (low >>> 19)) + this.high;
    this.high = ((high << 17) | (high >>> 15)) ^ low;
  }
}

/** Compares strings by code unit. Unlike `localeCompare`, it gives the same order on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function byName<T extends { readonly name: string }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => compareText(a.name, b.name));
}

/**
 * Hashes the world's state to 16 hex digits. Entities are identified by serial number and all else by name, so slots,
 * rows and the order of interning do not affect it. Types are left out, because they never change in play.
 */
export function hashWorld(world: World): string {
  const digest = new Digest();
  const identity = (entity: Entity): Value =>
    isType(entity) ? world.get(entity, Id.text) : world.entities.serial(entity);

  digest.add(world.entities.createdCount);
  for (const entity of world.query(() => true).result) {
    digest.add(identity(entity));
    for (const property of byName(world.ownProperties(entity))) {
      const marks = world.ownMarks(entity, property);
      digest.add(property.name);
      digest.add(marks & (PRESENT | CUT));
      for (const field of byName(property.fields.filter(({ index }) => marks & (1 << index)))) {
        digest.add(field.name);
        digest.add(world.get(entity, field));
      }
    }
  }
  for (const flavor of byName(world.flavors)) {
    const links = world.links(flavor);
    const fields = byName(flavor.fields);
    for (const link of links.all().filter((each) => !isType(links.source(each)))) {
      digest.add(flavor.name);
      digest.add(identity(links.source(link)));
      digest.add(identity(links.destination(link)));
      for (const field of fields) digest.add(links.get(link, field));
    }
  }
  for (const number of world.cellTable.toNumbers()) digest.add(number);
  return digest.hex();
}
