/** The object system as the manual states it, with plain objects and no cache. */
export class NaiveWorld {
  holders = new Map();
  links = [];

  create(id, parent) {
    this.holders.set(id, { parent, metas: [], props: new Map() });
  }

  destroy(id) {
    this.holders.delete(id);
    this.links = this.links.filter(({ from, to }) => from !== id && to !== id);
  }

  descends(type, ancestor) {
    return type === ancestor || (type !== undefined && this.descends(this.holders.get(type).parent, ancestor));
  }

  /** O2, with repeats kept. A removed metaproperty is hidden from all that follows in the order. */
  expand(id, hidden) {
    const { parent, metas } = this.holders.get(id);
    const order = [id];
    let shed = hidden;
    for (const entry of metas.toReversed()) {
      if (entry.shed) shed = [...shed, entry.meta];
      else if (!shed.some((gone) => this.descends(entry.meta, gone))) order.push(...this.expand(entry.meta, shed));
    }
    return parent === undefined ? order : [...order, ...this.expand(parent, shed)];
  }

  order(id) {
    return this.holders.has(id) ? this.expand(id, []).filter((each, at, all) => all.lastIndexOf(each) === at) : [];
  }

  addMeta(id, meta) {
    if (!this.order(id).includes(meta)) this.holders.get(id)?.metas.push({ meta });
  }

  removeMeta(id, meta) {
    const holder = this.holders.get(id);
    if (!holder) return;
    holder.metas = holder.metas.filter((entry) => entry.shed || !this.descends(entry.meta, meta));
    if (this.order(id).includes(meta)) holder.metas.push({ meta, shed: true });
  }

  set(id, property, values) {
    const props = this.holders.get(id)?.props;
    props?.set(property, { cut: props.get(property)?.cut, values: { ...props.get(property)?.values, ...values } });
  }

  /** O3: the values of each holder, up to the first `null`. */
  valuesFor(id, property) {
    const order = property.inherited ? this.order(id) : this.order(id).slice(0, 1);
    const entries = order.flatMap((holder) => this.holders.get(holder).props.get(property) ?? []);
    const cut = entries.findIndex((entry) => entry.cut);
    return (cut < 0 ? entries : entries.slice(0, cut + 1)).flatMap(({ values }) => values ?? []);
  }

  get(id, property, field) {
    return this.valuesFor(id, property).find((values) => field.name in values)?.[field.name] ?? field.initial;
  }

  link(flavor, from, to, weight) {
    if (!this.holders.has(from) || !this.holders.has(to)) return;
    const same =
      !flavor.repeats && this.links.find((link) => link.flavor === flavor && link.from === from && link.to === to);
    if (same) return void (same.weight = weight);
    const [oneSource, oneDestination] = flavor.cardinality.split('-to-').map((end) => end === 'one');
    this.links = this.links.filter(
      (link) => link.flavor !== flavor || !((oneDestination && link.from === from) || (oneSource && link.to === to)),
    );
    this.links.push({ flavor, from, to, weight });
  }
}
