// An effect that goes on in a later tick keeps its own text in the World, so a save of it needs no table of effects.
import { NOBODY, defineFlavor, defineProperty, field, type Entity, type Property } from '../../ecs/index.ts';
import { COST } from '../../space/work/work-meter.ts';
import { firstCause, happeningBehind } from '../cause.ts';
import { SourceContext, type Path } from '../language/source-context.ts';
import type { Arg } from '../language/vocabulary.ts';
import type { Rulebook } from '../rulebook.ts';
import type { Context, ReadonlyStage } from '../stage.ts';

/** Of one effect at once. A loop that doubles them would otherwise fill the memory. */
const MAX_WAITING = 1000;
const ROLES = ['self', 'source', 'it', 'blame'] as const;

export const Suspended = defineProperty({
  name: 'Suspended',
  help: 'An effect that goes on later, on an entity that has no type.',
  inherited: false,
  fields: {
    script: field.text('', 'What is left to do, as JSON: the scope of its names, its place in its file, and its text.'),
    due: field.amount(0, 'ticks', 'When it goes on.'),
    step: field.amount(0, '', 'How far it has got.'),
    happening: field.amount(0, '', "The number of the chronicle's entry that led to it."),
  },
});

export const Concerns = defineFlavor({
  name: 'Concerns',
  help: 'From an effect that goes on later to each entity that it is about.',
  repeats: true,
  internal: true,
  fields: { role: field.choice(ROLES, 'What the entity is to it.') },
});

/** Checks what is written, and gives it as a script. */
export function scripted<T>(inner: Arg<T>): Arg<string> {
  return {
    ...inner,
    compile(written, site) {
      inner.compile(written, site);
      return JSON.stringify([site.scope.tag, site.path, written]);
    },
  };
}

/** @param kind Marks the new entity for the system that will take it up. */
export function suspend(context: Context, kind: Property, script: string, ticks: number): Entity {
  const { stage, cause } = context;
  const { world, record } = stage;
  stage.space.budget.charge(COST.reshape + COST.gridEntry * world.all(kind).length);
  if (world.all(kind).filter((each) => world.get(each, Suspended.script) === script).length >= MAX_WAITING) {
    record.warn(`An effect is waiting ${MAX_WAITING} times over, and waits no more often: ${script.slice(0, 120)}`);
    return NOBODY;
  }
  const entity = world.create();
  world.add(entity, kind);
  world.add(entity, Suspended, { script, due: stage.tick + ticks, happening: happeningBehind(cause) });
  for (const role of ROLES)
    world.links(Concerns).add(entity, role === 'blame' ? cause.chain.blame : context[role], { role });
  record.remember(`${entity}`, cause.delivery);
  return entity;
}

/** The context in which it was suspended, less those who have gone since. */
export function contextOfSuspended(stage: ReadonlyStage, entity: Entity): Context {
  const links = stage.world.links(Concerns);
  const [self, source, it, blame] = ROLES.map((role) =>
    links.destination(links.from(entity).find((link) => links.get(link, Concerns.role) === role) ?? 0),
  );
  const cause = firstCause(blame, stage.record.recall(`${entity}`), stage.world.get(entity, Suspended.happening));
  return { ...stage.contextFor(self), source, it, cause };
}

/** Compiles the scripts of one kind, each once. */
export class ScriptReader<T> {
  private readonly compiled = new WeakMap<Rulebook, Map<string, T | undefined>>();

  constructor(private readonly arg: Arg<T>) {}

  /** None, with a warning, if the script makes no sense: it may come from a damaged save. */
  of({ world, rules, record }: Pick<ReadonlyStage, 'world' | 'rules' | 'record'>, entity: Entity): T | undefined {
    const script = world.get(entity, Suspended.script);
    const known = this.compiled.get(rules) ?? new Map<string, T | undefined>();
    this.compiled.set(rules, known);
    if (known.has(script)) return known.get(script);
    known.set(script, undefined);
    try {
      const [tag, path, written] = JSON.parse(script) as [string, Path, unknown];
      const scope = rules.scopes.get(tag);
      if (scope)
        known.set(
          script,
          this.arg.compile(written, new SourceContext(scope, (fault) => record.warn(fault.message), path)),
        );
    } catch (error) {
      record.warn(`An effect that was waiting is dropped: ${String(error)}`);
    }
    return known.get(script);
  }
}
